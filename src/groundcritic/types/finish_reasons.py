"""How providers say that a reply is whole. They keep adding ways to fail, so only these count as finished."""

import re

# Repeated, because LangChain joins the reasons of a stream's chunks.
_FINISHED = re.compile(
    r"(?:stop(?:sequence)?|end(?:turn)?|eos(?:token)?|tool(?:calls?|use)|functioncall|completed?"
    r"|done|finished(?:successfully)?|success|succeeded|ok|sent|delivered)*"
)


def is_finished(ending: str) -> bool:
    """Whether a finish reason or status, in any spelling, is that of a whole reply. An absent one is."""
    return bool(_FINISHED.fullmatch(re.sub(r"^finish_?reason|[\W_]", "", ending.lower())))
