"""The Textual app. Programs use the commands, so nothing here is public."""
