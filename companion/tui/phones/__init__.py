"""Phones at the table: the server beside the board, the code to scan, and what a phone is checking."""
