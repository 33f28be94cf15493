"""What a table does, written once for every front end."""
