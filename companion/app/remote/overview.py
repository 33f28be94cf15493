"""A photo of the whole table, for which no player has to be chosen first."""

import time
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

import numpy as np

from companion.app.apart import apart
from companion.app.table import Table
from companion.app.views import View
from companion.app.watching.photo import TablePhoto, advice
from companion.camera import Picture, uploaded_picture
from companion.game import Refusal, Verdict
from companion.game.events import Checked
from companion.game.players import Seat
from companion.game.refusal import Why
from companion.vision import SeenCard, Verification, open_deck
from companion.vision.whole_table import Spread


class Overview:
    def __init__(self, table: Table, photo: bytes) -> None:
        """It blocks while the cards are read."""
        if (standings := table.under_way) is None:
            raise Refusal("This game is over.", "Start a rematch first.", reason=Why.GAME_OVER)
        self.id, self.photo, self.touched = uuid4().hex, photo, time.monotonic()
        self._table, self._state = table, table.require_game().state
        self.picture = uploaded_picture(photo)
        with apart(_surveyor, standings.deck_name, table.store.decks_folder) as survey:
            self.seen = TablePhoto(survey(self.picture), standings, guess=True)
        found = [seat for seat in self.seen.seats if self.seen.tableaux[seat.id].outlines]
        read = [seat.size for seat in found if not self.seen.tableaux[seat.id].obstacle]
        self.whose = [seat for seat in self.seen.seats if len(found) < 2 and (not read or seat.size in read)]
        """If the photo is of one tableau after all, those whose it could be. Nobody is guessed."""

    def stands_at(self, table: Table) -> bool:
        return table is self._table and table.game is not None and table.game.state == self._state

    def reading(self, seat: Seat) -> Verification:
        """One player's share of it, for a check in which slots can be corrected."""
        tableau, size = self.seen.tableaux[seat.id], self.picture.shape[1::-1]
        slots = tableau.judgement.slots
        cards = [
            SeenCard((np.array(outline) * size).astype(np.float32), slot.face, slot.ok is not None)
            for outline, slot in zip(tableau.outlines, slots, strict=False)
        ]
        return Verification(
            tableau.judgement, tuple(cards), tuple(cards) or (None,) * len(slots), False, advice(seat, tableau)
        )

    def record(self, player: str) -> None:
        if self.whose or player not in (seat.id for seat in self.seen.finishers):
            raise Refusal("That tableau is not complete.", "Look at the photo again.")
        self._table.finish(player, Checked.CAMERA, seen=self._state, remote=True)

    def view(self) -> View:
        seen = self.seen
        if self.whose:
            asks = "Whose cards are these?"
            return {"id": self.id, "whose": [seat.id for seat in self.whose], "headline": asks, "reasons": []}
        players = [
            {
                "player": seat.id,
                "verdict": shown["verdict"],
                "says": "Complete"
                if shown["verdict"] is Verdict.COMPLETE
                else shown["advice"] or f"{shown['to_go']} to go",
                "marks": [
                    {"corners": corners, "ok": slot["ok"], "player": seat.id}
                    for corners, slot in zip(shown["outlines"], shown["slots"], strict=False)
                ],
            }
            for seat, shown in zip(seen.seats, seen.view()["players"], strict=True)
        ]
        return {
            "id": self.id,
            "verdict": seen.verdict,
            "headline": seen.verdict.headline,
            "reasons": [seen.headline],
            "say": seen.headline,
            "guessed": seen.guessed,
            "players": players,
        }


def _surveyor(deck: str, decks_folder: Path) -> Callable[[Picture], Spread]:
    opened = open_deck(deck, decks_folder)
    return lambda picture: Spread.of(picture, opened)
