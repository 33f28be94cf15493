"""From cards anywhere in a picture to the slots of one tableau."""
