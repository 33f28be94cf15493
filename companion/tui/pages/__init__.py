"""The screens that the board leads to."""
