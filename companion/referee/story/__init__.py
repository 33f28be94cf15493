"""Reading a story: its plain words, what it asks, and the position that it tells of. Nothing here rules on it."""
