"""Every player's tableau at once: in one picture, or from frame to frame.

`survey` finds the cards, `fits` and `seating` share them out, and `sight` has the result. For a film, `motion` says
what has changed, `tracker` reads that again, and `watcher` keeps each tableau with its player.
"""

from companion.vision.whole_table.sight import Obstacle, Point, Spread, TableauSight, unseen
from companion.vision.whole_table.watcher import Party, SeatSight, TableSight, TableWatcher

__all__ = [
    "Obstacle",
    "Party",
    "Point",
    "SeatSight",
    "Spread",
    "TableSight",
    "TableWatcher",
    "TableauSight",
    "unseen",
]
