"""`groundcritic judges`: judges of whole answers, measured on labels or decoys, and compared."""
