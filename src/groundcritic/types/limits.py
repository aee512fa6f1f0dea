"""The stated limits on input. Past one, the answer is a `LimitError`; nothing is ever cut."""

MAX_DRAFT_CHARS = 1_000_000
MAX_QUESTION_CHARS = 5_000_000
"""In a transcript, all the user's turns together."""
MAX_STREAM_CHUNKS = 2_000_000
MAX_EVIDENCE_CHARS = 50_000_000
"""All the text, keys and string values of one case's evidence."""
MAX_EVIDENCE_ITEMS = 100_000
MAX_JSON_VALUES = 2_000_000
MAX_DEPTH = 100
MAX_YAML_ALIAS_NODES = 1_000_000
"""Nodes that a YAML document may gain by expanding aliases."""
MAX_RECORD_BYTES = 256 * 1024 * 1024
"""One line of a streamed file, or one whole document, after decompression."""
MAX_PATTERN_SECONDS = 2.0
"""Time for one search with a user's regular expression."""
MAX_BLANK_LINES = 2_000_000
"""In a row, in a streamed file. A spreadsheet has about half as many rows."""
MAX_RECORD_LINES = 5_000_000
"""Of one row of a table, or of a file of cases that is read whole."""
MAX_RECORD_MARKS = 10_000_000
"""Separators and opening brackets in such a record. Each can cost fifty bytes once it is parsed."""
