"""Chat transcripts and other libraries' documents, read as they are.

The libraries are never imported: each value is read by its field names, as an object or as its JSON.
"""

from groundcritic.readers.transcripts.cases import (
    case_from_messages,
    offered_tools,
    read_case,
    stand_in,
    tool_names,
    turn_ends,
)
from groundcritic.readers.transcripts.chunks import read_chunk
from groundcritic.readers.transcripts.conversation import FEEDBACK_MARK, UNREAD
from groundcritic.readers.transcripts.unread import weigh_unread

__all__ = [
    "FEEDBACK_MARK",
    "UNREAD",
    "case_from_messages",
    "offered_tools",
    "read_case",
    "read_chunk",
    "stand_in",
    "tool_names",
    "turn_ends",
    "weigh_unread",
]
