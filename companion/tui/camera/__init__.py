"""The picture from the table's camera, and choosing where it comes from."""
