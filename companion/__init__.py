"""Scorekeeper, tableau checker and referee for the card game Garbage."""
