"""Checking a tableau with a camera, and the viewfinder that teaching a deck uses too."""
