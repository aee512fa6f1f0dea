"""`groundcritic review`: recorded checks to label, and the settings that follow from the labels."""
