"""Drawn cards, and drawn photos of them, for the sample pictures and the tests."""
