"""Numbers in, numbers out. Nothing here checks its input or knows what a label is."""
