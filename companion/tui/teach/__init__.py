"""The decks that the camera knows, and teaching it a new one."""
