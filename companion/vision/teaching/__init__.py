"""Teaching the reader a deck, and the shelf that keeps what was taught."""
