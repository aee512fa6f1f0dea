"""Evidence, read: records and sentences, what each tool call did, and test runs."""
