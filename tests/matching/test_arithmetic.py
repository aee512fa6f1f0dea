import pytest

from groundcritic.critic import matched_parts
from groundcritic.matching.values import match_values
from groundcritic.models.weights import shipped_weights
from groundcritic.readers.transcripts import read_case


@pytest.mark.parametrize(
    ("evidence", "price", "text"),
    [
        ("The deposit is 60 euros. Members get 15% off.", 51, "60 less 15%"),
        ("The deposit is 60 euros. At weekends it goes up by 350%.", 270, "60 plus 350%"),
        ({"json": {"deposit_euros": 60, "discount": 15}}, 51, "60 less 15%"),
        ("The deposit is 60 euros. The hall seats 130 people.", 138, None),
        ("The deposit is 60 euros. The hall seats 1,400 people.", 900, None),
    ],
)
def test_only_a_percentage_is_a_discount_or_a_markup(evidence, price, text):
    case = read_case({"draft": f"The deposit comes to {price} euros.", "evidence": [evidence]})
    [match] = match_values(matched_parts(case, shipped_weights())[0])
    found = match.derivation.text if match.derivation else ""
    assert (found if "%" in found else None) == text
