"""The board: the screen that stays up while people play."""
