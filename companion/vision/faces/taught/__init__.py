"""Reading the cards of a deck that a family has taught."""
