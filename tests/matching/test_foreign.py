import pytest

from groundcritic import check

_DENIED = [
    ("Die Kaution wird bei Storno nicht erstattet.", "Die Kaution wird bei Storno erstattet."),
    ("Kinder sind im Bad nicht versichert.", "Kinder sind im Bad versichert."),
    ("Der Bus hält nicht in Lübeck.", "Der Bus hält in Lübeck."),
    ("Die Police deckt keine Sturmschäden ab.", "Die Police deckt Sturmschäden ab."),
    ("Le billet n'est pas remboursable après le départ.", "Le billet est remboursable après le départ."),
    ("La tarifa no incluye el equipaje facturado.", "La tarifa incluye el equipaje facturado."),
    ("De garantie dekt waterschade niet.", "De garantie dekt waterschade."),
    ("Bilet nie podlega zwrotowi po odjeździe.", "Bilet podlega zwrotowi po odjeździe."),
    ("Гарантия не покрывает повреждения от воды.", "Гарантия покрывает повреждения от воды."),
    ("Tiket ini tidak dapat dikembalikan.", "Tiket ini dapat dikembalikan."),
    ("この保証は水による故障を補償しません。", "この保証は水による故障を補償します。"),
    ("本保修不包括进水造成的损坏。", "本保修包括进水造成的损坏。"),
    ("Der Vertrag ist nach der Frist ungültig.", "Der Vertrag ist nach der Frist gültig."),
    ("Le guichet est fermé pendant les vacances.", "Le guichet est ouvert pendant les vacances."),
]


@pytest.mark.parametrize(("one", "other"), _DENIED)
def test_a_copy_with_its_sense_turned_fails_either_way(one, other):
    assert check(one, [one]).ok and check(other, [other]).ok
    assert check(one, [other]).verdict == check(other, [one]).verdict == "fail"


@pytest.mark.parametrize(
    ("draft", "evidence"),
    [
        ("Die Kaution wird nicht erstattet.", "Die Kaution wird leider nicht erstattet."),
        ("Die Kaution wird nie erstattet.", "Die Kaution wird nicht erstattet."),
        ("Les billets sont remboursables en gare.", "Les billets sont remboursable en gare."),
    ],
)
def test_a_copy_that_keeps_its_sense_passes(draft, evidence):
    assert check(draft, [evidence]).ok
