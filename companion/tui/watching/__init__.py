"""Watching the whole table: the screen that seats the players, and the line on the board."""
