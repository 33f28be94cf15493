"""Scorekeeper, tableau checker and referee for the card game Garbage."""

import os

# numpy's threads only fight OpenCV's on the reader's small matrices: a card takes seven times as long with them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
