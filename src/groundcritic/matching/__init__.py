"""A draft laid against its evidence: which value belongs where, what follows, and what is backed."""
