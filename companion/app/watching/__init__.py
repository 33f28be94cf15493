"""The whole table under a camera: `photo` judges one picture, and `scorer` keeps score from frame to frame.

`live` runs the scorer beside the board, and `film` without one. `hints` and `news` have what it says.
"""
