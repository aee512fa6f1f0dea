"""The English that the edits need. It is kept apart from the critic's own lists, which the decoys test."""

import regex


def _both_ways(pairs: str) -> dict[str, str]:
    table = dict(pair.replace("_", " ").split("/") for pair in pairs.split())
    return table | {second: first for first, second in table.items()}


OPPOSITES = _both_ways("""
    rose/fell rises/falls rising/falling increase/decrease increased/decreased increases/decreases
    higher/lower highest/lowest largest/smallest larger/smaller longer/shorter faster/slower oldest/newest
    before/after earlier/later above/below maximum/minimum won/lost victory/defeat better/worse best/worst
    bought/sold accepted/rejected approved/refused allowed/forbidden required/optional includes/excludes
    included/excluded enabled/disabled available/unavailable succeeded/failed confirmed/denied safe/unsafe
    positive/negative praised/criticized friendly/rude cheap/expensive indoor/outdoor north/south east/west
    strong/weak easy/difficult common/rare always/never legal/illegal likely/unlikely warm/cold wet/dry
""")
_SYNONYMS = _both_ways("""
    approximately/roughly however,/even_so, additionally,/in_addition, overall,/all_in_all,
    therefore,/as_a_result, located_in/situated_in located_at/situated_at purchased/bought began/started
    said_that/stated_that a_variety_of/a_range_of for_example/for_instance usually/typically mainly/chiefly
    often/frequently because_of/owing_to although/even_though currently/at_present
    does_not/doesn't did_not/didn't is_not/isn't cannot/can't per_year/each_year nearly/almost
    various/assorted large/big enough/sufficient offers/provides near_the/close_to_the
""")
_LEAD_INS = ("In short,", "In fact,", "Note that", "Also,", "According to the text,")
NUMBER_WORDS = """two three four five six seven eight nine ten eleven twelve""".split()  # noqa: SIM905

HEDGE = regex.compile(
    r"\b(?:(?i:if|unless|whether|or|either|perhaps|might|could|would|suppose|example)|may)\b"
)
"""A sentence with one does not assert its parts, so a changed part need not be false."""
SYMMETRIC = regex.compile(r"\b(?:and|or|as|with|against|vs|versus|between|met|married|played|faced|near)\b")
"""Two names on either side of one can change places and mean the same."""
CONDITION = regex.compile(
    r"^(?:If|Unless|As long as|Provided) [^,]+, (?=\w)|(?<!\b(?:even|as|see|check|ask|know|determine|clear))"
    r",? (?:but )?(?:only )?(?:if|unless|provided that|as long as|except|only when) [^,.;]+(?=\.$)"
)
MAIN_VERB = regex.compile(
    r"^(?!Some )(?P<subject>(?:(?!(?i:that|which|who|what|when|where|while|as|because|although)\b)[\w'’&-]+ )"
    r"{1,8}?)(?P<verb>is|are|was|were|will|must|should|can|does|do|did|ha(?:s|ve)(?= been| not))"
    r"(?P<not> not)? (?=\w+ ?\w)"
)
"""The subject and its auxiliary, where no clause comes before them."""
LITERAL = regex.compile(r'"[^"]*+"|“[^“”]*+”|`[^`]*+`|\[[^\[\]]*+\]|\S*(?:://|@)\S+')
"""Quotations, code, cites and addresses, which no edit touches."""
STATEMENT = regex.compile(r"(?!.*\b(?:I|[Ww]e|[Mm]y|[Oo]ur)\b)\p{Lu}(?:[\w$%'’&,:-]+ ){3,34}[\w%]+\.")
"""A short, whole sentence that reads well in another text."""
_PLAIN_OPENING = regex.compile(r"(?:The|An?|Its?|They|Their|There|He|She|You|Your) ")
_REWORDABLE = regex.compile(
    rf"{LITERAL.pattern}|(?<![\w'’-])(?P<phrase>\L<phrases>)(?![\w'’-])"
    r"|(?<=\b(?:has|have|are|were|of|for|with|in) )(?P<count>[2-9]|1[012])(?= \p{Ll}{3,}s\b)|(?<=\d)%",
    phrases=[*_SYNONYMS, *map(str.capitalize, _SYNONYMS)],
)


def cased_like(model: str, text: str) -> str:
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def mid_sentence(sentence: str) -> str | None:
    """With a small first letter; None unless it opens with an article or a pronoun."""
    return sentence[0].lower() + sentence[1:] if _PLAIN_OPENING.match(sentence) else None


def _said_otherwise(found: "regex.Match[str]") -> str:
    if found["phrase"]:
        return cased_like(found[0], _SYNONYMS[found[0].lower()])
    return NUMBER_WORDS[int(found[0]) - 2] if found["count"] else " percent" if found[0] == "%" else found[0]


def reworded(text: str) -> str:
    """The same meaning in other words. A text that offers no way to do that comes back as it is."""
    changed = text if "```" in text else _REWORDABLE.sub(_said_otherwise, text)
    rest = mid_sentence(text) if changed == text else None
    return f"{_LEAD_INS[len(text) % len(_LEAD_INS)]} {rest}" if rest else changed
