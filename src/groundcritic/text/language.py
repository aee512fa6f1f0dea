"""Whether a draft is English, which is all that the word-list rules need to know."""

from collections.abc import Container

import regex

from groundcritic.english import STOP_WORDS, word_set
from groundcritic.text.patterns import lazy
from groundcritic.text.words import Word

_SCRIPTS = {
    "ja": r"[\p{Hiragana}\p{Katakana}]",
    "ko": r"\p{Hangul}",
    "zh": r"\p{Han}",
    "el": r"\p{Greek}",
    "he": r"\p{Hebrew}",
    "th": r"\p{Thai}",
}
_NOT_LATIN = lazy(r"[\p{L}--\p{Latin}]", regex.V1)
_FUNCTION_WORDS = {
    "de": "der die das und ist nicht ein eine im mit von für den dem des sind wird wurde auf zu bis um sie "
    "hat"
    " ihre ihr wir ich beträgt kostet werden kann bei nach aus",
    "fr": "le la les et est un une des du de pour dans pas au aux sont avec sur qui que à vous votre nous il"
    " elle ne été ce cette en",
    "es": "el la los las y es un una del de por para con está son que su en se al más tiene fue hasta",
    "it": "il lo la gli le e è un una di del della per con non sono che alle nel dei da ha",
    "pt": "o os as e é um uma do da dos das de para com não são que em na ao foi seu até",
    "nl": "de het een en van niet voor met zijn op dat wordt te uw je om tot aan",
    "pl": "w z na nie jest się że do od dla po są oraz przez",
    "sv": "och är att det en ett på av för med inte har till som og er ikke til",
    "tr": "ve bir bu için ile değil olarak daha çok kadar",
    "id": "dan yang di ke dari untuk dengan tidak adalah ini itu pada",
}
_OWN_WORDS = {code: word_set(text) - STOP_WORDS for code, text in _FUNCTION_WORDS.items()}


def language(text: str, items: list[Word], known: Container[str] | None = None) -> str:
    """An ISO 639-1 code, or "und" for an unknown language. Text with no sign either way is "en".

    `known` holds the stems of common English words, which tell a short sentence that has no other sign.
    """
    lettered = [word for word in items if word.lower[0].isalpha()]
    english = sum(word.lower in STOP_WORDS and len(word.lower) > 1 for word in lettered)
    unusual = sum(not word.lower.isascii() for word in lettered)
    if unusual and sum(bool(_NOT_LATIN.match(word.lower)) for word in lettered) > max(
        len(lettered) / 2, 8 * english
    ):
        used = (code for code, script in _SCRIPTS.items() if 10 * len(regex.findall(script, text)) > unusual)
        return next(used, "und")
    if english * 5 >= len(lettered) * 2:
        return "en"
    # A capital inside a sentence is a name ("La Paz", "Van Buren") and says nothing of the language.
    plain = [word.lower for i, word in enumerate(lettered) if i == 0 or text[word.start].islower()]
    hits, code = max((sum(word in own for word in plain), code) for code, own in _OWN_WORDS.items())
    accented = sum(not word.isascii() for word in plain)
    if hits > english and hits + unusual >= 2:
        return code
    common = [word.stem for word in items if word.content and _is_plain(text, word)]
    if known is not None and common and not any(stem in known for stem in common):
        return code if hits >= max(english, 1) else "und" if len(common) > 1 and not english else "en"
    return "und" if not english and accented >= 2 else "en"


def _is_plain(text: str, word: Word) -> bool:
    """A word of the language, as far as its look tells: no name, and no part of a path or an identifier."""
    is_alone = text[word.start - 1 : word.start] == " " and text[word.end : word.end + 2].strip(".,!?")[
        :1
    ] in ("", " ")
    return is_alone and text[word.start].islower()
