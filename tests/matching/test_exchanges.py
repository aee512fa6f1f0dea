import pytest

from groundcritic import check

EXCHANGED = [
    ("The train waits for the ferry.", "The ferry waits for the train."),
    ("Norvik acquired Talmar in March.", "Talmar acquired Norvik in March."),
    ("In March, Norvik Foods acquired Talmar Ltd.", "In March, Talmar Ltd acquired Norvik Foods."),
    ("Le bus va de Lyon à Dijon.", "Le bus va de Dijon à Lyon."),
    ("De huurder betaalt de makelaar.", "De makelaar betaalt de huurder."),
    ("Il fornitore ha citato il comune in giudizio.", "Il comune ha citato il fornitore in giudizio."),
    ("Norvik demandó a Talmar por el retraso.", "Talmar demandó a Norvik por el retraso."),
    ("Copper is cheaper than silver.", "Silver is cheaper than copper."),
    ("row_reader calls store_pool.", "store_pool calls row_reader."),
    (
        "The tenant must repay the landlord within a month.",
        "The landlord must repay the tenant within a month.",
    ),
    ("Rinse the lentils before you add the stock.", "Add the stock before you rinse the lentils."),
    ("Der Pächter zahlt die Gebühr an die Gemeinde.", "Die Gemeinde zahlt die Gebühr an den Pächter."),
    ("Школа арендует зал у театра.", "Театр арендует зал у школы."),
    ("厂家给商店退了货款。", "商店给厂家退了货款。"),
    ("店は客に代金を返した。", "客は店に代金を返した。"),
]
MOVED = [
    ("Der Laden öffnet am Montag.", "Am Montag öffnet der Laden."),
    ("Der Laden öffnet heute.", "Heute öffnet der Laden."),
    ("Meyer kommt morgen.", "Morgen kommt Meyer."),
    ("Сегодня закрыта библиотека.", "Библиотека закрыта сегодня."),
    ("Norvik acquired Talmar.", "Talmar was acquired by Norvik."),
    ("Le bus va de Lyon à Dijon.", "Le bus va à Dijon de Lyon."),
    ("Wir verkaufen Äpfel und Birnen.", "Wir verkaufen Birnen und Äpfel."),
    ("We sell apples, pears and plums.", "We sell plums, pears and apples."),
    ("Paris est la capitale.", "La capitale est Paris."),
    ("Norvik merged with Talmar.", "Talmar merged with Norvik."),
    ("The shop is closed on Monday.", "On Monday the shop is closed."),
    ("Im Sommer fährt die Fähre stündlich.", "Die Fähre fährt im Sommer stündlich."),
    ("El museo abre a las diez.", "A las diez abre el museo."),
    ("Den Schlüssel bekommen Sie am Empfang.", "Am Empfang bekommen Sie den Schlüssel."),
    ("Sie bekommen den Schlüssel am Empfang.", "Den Schlüssel bekommen Sie am Empfang."),
    ("Das Paket wurde am Freitag zugestellt.", "Am Freitag wurde das Paket zugestellt."),
    ("Für Mitglieder ist der Eintritt frei.", "Der Eintritt ist für Mitglieder frei."),
    ("Wir liefern die Ware morgen.", "Morgen liefern wir die Ware."),
    ("明天我们开会。", "我们明天开会。"),
    ("Het museum sluit om vijf uur.", "Om vijf uur sluit het museum."),
    ("Der Kurs beginnt im Herbst in der Aula.", "Im Herbst beginnt der Kurs in der Aula."),
    ("Den Antrag können Sie online stellen.", "Sie können den Antrag online stellen."),
    ("店は客に代金を返した。", "客に店は代金を返した。"),
    ("厂家和商店签了合同。", "商店和厂家签了合同。"),
]


def exchanges(draft, *evidence):
    return [one for one in check(draft, list(evidence)).findings if "other way round" in one.message]


@pytest.mark.parametrize(("one", "other"), EXCHANGED)
def test_a_copy_with_its_parties_exchanged_fails_either_way(one, other):
    assert check(one, [one]).ok
    assert exchanges(one, other) and exchanges(other, one)


@pytest.mark.parametrize(("one", "other"), MOVED)
def test_a_phrase_may_move_and_equals_may_change_places(one, other):
    assert not exchanges(one, other) and not exchanges(other, one)


def test_the_finding_points_at_both_parties_and_at_the_evidence():
    [finding] = exchanges(
        "In May, Talmar sued Norvik for damages.", "In May, Norvik sued Talmar for damages."
    )
    assert (finding.text, finding.certain, finding.replacement) == ("Talmar sued Norvik", False, None)
    assert finding.evidence[0].span == (0, 39)


def test_evidence_that_says_it_both_ways_backs_both():
    both = "The tenant sued the landlord. The landlord sued the tenant."
    assert check("The landlord sued the tenant.", [both]).ok


@pytest.mark.parametrize("around", ["However, {}.", "The report found that {}, which surprised many."])
def test_the_original_may_be_part_of_a_longer_sentence(around):
    assert exchanges("Talmar sued Norvik.", around.format("Norvik sued Talmar"))
