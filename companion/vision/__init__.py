"""From a picture to card outlines, faces, slots and a verdict."""
