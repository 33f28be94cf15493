"""A game whose drawn table is filmed, a frame at a time, with no thread and no clock."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from companion.app.table import Table
from companion.app.watching.scorer import Scorer
from companion.game import Preset, Rules
from companion.game.events import SizeSet
from companion.game.switches import with_switches
from companion.vision import open_deck
from companion.vision.whole_table import TableWatcher
from sample_photos.films import Hand, Stage

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
FRAME_SECONDS = 0.2


@cache
def deck_named(name):
    return open_deck(name, Path("no such folder"))


def start_game(store, sizes, preset="standard", **switches):
    rules = with_switches(Rules.of(Preset(preset)), {key.replace("_", "-"): value for key, value in switches.items()})
    game = store.start_game(NAMES[: len(sizes)], rules)
    resized = [SizeSet(seat.id, size) for seat, size in zip(game.standings.seats, sizes, strict=True) if size != 10]
    return store.record(game, *resized) if resized else game


class Watched:
    def __init__(self, store, sizes, stage=None, preset="standard", **switches):
        start_game(store, sizes, preset, **switches)
        self.stage, self.table = stage or Stage(sizes), Table(store).open()
        self.scorer = Scorer(self.table)
        self.watcher = TableWatcher(deck_named(self.table.standings.deck_name))
        self.marks = {self.id("Ada"): self.stage.where(0)}
        self.time, self.news = 0.0, []

    def id(self, name):
        return self.table.standings.named(name).id

    def wait(self, seconds=1.6, picture=None):
        for _ in range(round(seconds / FRAME_SECONDS)):
            party, self.marks = replace(self.scorer.party(), marks=self.marks), None
            self.sight = self.watcher.see(self.stage.picture() if picture is None else picture, self.time, party)
            self.news += self.scorer.see(self.sight, self.time)
            self.time += FRAME_SECONDS
        return self

    def play(self, place, cards):
        """A hand comes, the tableau then shows these cards, and the hand goes."""
        self.stage.hands = [Hand(place, self.stage.spot(place, 1))]
        self.wait(FRAME_SECONDS)
        self.stage.lay(place, cards)
        self.stage.hands = []
        return self.wait()

    def redeal(self, sizes):
        self.stage.sweep()
        self.wait(1)
        self.stage.deal(sizes)
        return self.wait()

    @property
    def wins(self):
        standings = self.table.standings
        return [" ".join(standings.seat(player).name for player in deal.winners) for deal in standings.deals]

    def said(self, topic):
        return [one.text for one in self.news if one.topic == topic]

    def faces(self, name):
        return " ".join({None: "-", "BACK": "?"}.get(face, face) for face in self.scorer.notes[self.id(name)].faces)
