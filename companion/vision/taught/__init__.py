"""Decks that a family has taught: their files, their lessons and how they are read."""
