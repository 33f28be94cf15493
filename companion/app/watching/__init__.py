"""The whole table under a camera: `photo` judges one picture, and `scorer` keeps score from frame to frame.

`live` runs the scorer beside the board, and `film` without one. `hints`, `news` and `outlook` have what it says.
"""
