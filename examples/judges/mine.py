"""A judge is a function of a `groundcritic.Case` that returns True for a supported draft."""

import re


def digits(case):
    """Every number of the draft is somewhere in the evidence."""
    return set(re.findall(r"\d+", case.draft)) <= set(re.findall(r"\d+", str(case.evidence)))
