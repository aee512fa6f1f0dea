"""Frames of English grammar: the shapes in which a sentence reports an action, promises, quotes or names a
vendor."""

import re
from functools import cache

from groundcritic.english import word_class

_ADVERBS = r"(?: (?:\w+ly|now|just|also|already|both|all|then|since|gone ahead and|went ahead and))*"
_PARTICIPLE = rf"(?P<verb>[a-z-]{{2,}}ed|{'|'.join(sorted(word_class('participle')))})\b"
_VENDOR = "|".join(sorted(word_class("vendor")))

_FRAMES = {
    "own-action": rf"\b(?:I|we)(?:'ve| have)?{_ADVERBS} {_PARTICIPLE}",
    "passive-action": rf"(?<!\bI\s)(?:\b(?:has|have)|'s|(?<!\bI)'ve){_ADVERBS} been{_ADVERBS} {_PARTICIPLE}",
    "successful-action": rf"\b(?:successfully|(?:is|are) now) {_PARTICIPLE}",
    "action-successful": rf"\b{_PARTICIPLE}(?: [\w#-]+){{0,4}} successfully\b",
    "new-state": r"\b(?:is|are) now (?P<verb>[a-z]+)\b",
    "further-action": rf"(?:,|\band|\bthen){_ADVERBS} {_PARTICIPLE}(?= (?:the|your|you|it|them|an?|this"
    r"|that|pull|[\w./-]+\w\.[a-z]{1,4})\b)",
    "part": r"[,;](?= )| (?:and|but|while|whereas|compared|versus)(?= )",
    "before-year": r"\b(?:in|since|until|during|year) $",
    "former": r"\b(?:from|was|were|had|previous(?:ly)?|before|original(?:ly)?|old|used to)\b[^,;\d]{0,20}$",
    "scale": r"(?:\d\s?/|\bout of)\s*$",
    "shut-before": r"\b(?:clos(?:ed|ures?)|shut)\W+(?:(?:on|every|all day)\W+)?$",
    "shut-after": r"\W*(?:\w+\s+){0,2}(?:clos(?:ed|ures?)|shut)\b"
    r"(?!\W+(?:on\s+)?(?:mon|tue|wed|thu|fri|sat|sun))",
    "days": r"\b(?:(?P<week>daily|(?:every|each) day|everyday|(?:seven|7) days a week|all week)"
    r"|(?P<weekdays>weekdays?)|(?P<weekend>weekends?))\b",
    "through": r"\.?\s*(?:[-–—]|to|through|thru|until|till)\s*",
    "finding": r"confirmed (?:that|the (?:details|information)"
    r"|(?:you|it|they|there)(?:'re|'s| are| is| have))\b",
    "participle": rf"(?P<other>\b(?:(?<!got\s)(?<!ve\s)you|be){_ADVERBS} )?\b{_PARTICIPLE}",
    "prospect": rf"(?:\b(?:will|shall|can|could|would|may|might|must|should)|'ll)(?: still)?{_ADVERBS} be"
    rf"{_ADVERBS} $",
    "later": r"\b(?:once|after|until|before|if|when|whether|unless|ensure|sure|confirm|verify|check|would"
    r"|should|may|might|must)\b[^,;:]*$",
    "attribution": r"\b(?:sa(?:id|ys|ying)|wr(?:ote|ites)|told|stat(?:ed|es|ing)|reads?|quot\w+|words"
    r"|put it|call(?:ed|s)(?!\s[\"“])|describ\w+|admit\w*|message is)\b",
    "restated-question": r"\b(?:question|query|search for)\W*$",
    "assurance": r"\b(?:(?:I|we)(?:'ll| will| can| do| \w+ly)* (?:guarantee|promise|assure|swear|commit"
    r"|pledge"
    r"|make sure|ensure|see to it)|(?:is|are|'s|'re|be) (?:\w+ )?guaranteed|guaranteed(?= to\b|\W*$)"
    r"|rest assured"
    r"|you have (?:my|our) word|without fail|(?:will|'ll) (?:definitely|certainly|absolutely|surely|always)"
    r"|(?:definitely|certainly) will|no matter what)\b",
    "commitment": r"\b(?:(?:I|we)(?:'ll| will|'m going to|'re going to| am going to"
    r"| are going to)(?: \w+ly| also)?"
    r" (?!check|look|see|try|ask|need|be (?:happy|glad|here)|let you|find out|take a look|investigate|help"
    r"|have to|pass|start)\w+|you(?:'ll| will) (?:get|receive|have|be (?:refunded|credited|compensated"
    r"|reimbursed))"
    r"|will be (?:refunded|waived|credited|replaced|fixed|resolved|delivered|approved|ready)|will arrive)\b",
    "never-again": r"\b(?:will never|won't ever|won't|will not) (?:\w+ ){1,3}again\b"
    r"|you (?:won't|will not|will never) be charged",
    "before-vendor": r"(?:\b(?:pay|paid|book|buy|bought|order|purchas|host|go|work|partner|suppl|sold"
    r"|sell|handl"
    r"|provid|process|fulfil|insur|rent|get|available|cheaper)\w*\s(?:[\w']+\s){0,3}?(?:with|via|by|through|from)"
    r"|\b(?:ship|deliver|sen[dt]|fly)\w*\s(?:[\w']+\s){0,3}?(?:with|via|by|through)"
    r"|\b(?:buy|order|find|available|sold|cheaper)\s(?:\w+\s){0,2}?(?:on|at)"
    r"|\b(?:via|try|use|uses|using|recommend|suggest|choose|consider|switch to|check out)"
    rf"|\b(?:{_VENDOR})s?(?: is| are| like| such as|[,:])?)\s+$",
    "after-vendor": r"(?<=Inc|Ltd|LLC)|(?<=GmbH|Corp)|,?\s(?:also |can |will )?(?:ships?|delivers?|sells?"
    r"|charges?)\b",
    "coordination": r"\s*(?:,|/|,?\s?(?:and|or)(?:\s(?:with|via|by|from))?)\s*",
    "in-full": r"\bfull (?:refund|amount|reimbursement)\b|\bin full\b|\bfully refund\w*",
    "no-limit": r"\bno (?:upper |time )?(?:limit|cap|maximum|minimum)\b|\b(?:are|is) (?:unlimited"
    r"|uncapped)\b",
    "ago": r"\s*(?:ago|old|since|have passed|has passed)\b",
    "inside-window": r"(?:\b(?:is|are|falls?|still|well)|'re|'s) (?:\w+ )?(?:(?:within|inside|in) (?:the"
    r"|our|your) "
    r"(?:[\w-]+ ){0,3}?(?:window|period|deadline|days)\b|eligible|refundable|returnable|in time)"
    r"|\bqualif(?:y|ies)\b",
    "outside-window": r"\b(?:outside|past|beyond)(?: of)? (?:the|our|your) (?:[\w-]+ ){0,3}?(?:window"
    r"|period|deadline|days)\b"
    r"|\b(?:window|period) (?:has |is )?(?:\w+ )?(?:closed|expired|passed|over|ended)|\btoo late\b",
}


@cache
def frame(name: str) -> re.Pattern[str]:
    """A space in a frame stands for any run of spaces, since markup is blanked and not removed."""
    return re.compile(
        _FRAMES[name].replace("'", "['’]").replace(r"[\w['’]]", r"[\w'’]").replace(" ", " +"), re.IGNORECASE
    )
