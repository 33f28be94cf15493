"""From what is seen on the table to won deals. A wrong win is far worse than a missed one, so doubt records nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from companion.app.table import Table
from companion.app.watching.hints import SeatNotes
from companion.app.watching.news import News, Topic
from companion.game import Face, Refusal, Verdict
from companion.game.events import Checked, Undone
from companion.game.game import Game, State
from companion.game.refusal import Why
from companion.game.standings import Deal, Standings
from companion.game.text import counted, join_words
from companion.game.verdict import Finding
from companion.vision.whole_table import Obstacle, Party, SeatSight, TableSight

KEYED_TWICE_SECONDS = 45.0
"""While the cards of a win that the camera recorded still lie there, its key is taken for the same win this long."""
_SWEPT_SECONDS = 2.5
BLOCKED = "The camera has moved, or something is in front of it."


class Phase(Enum):
    PLAYING = auto()
    LAST_TURNS = auto()
    DECIDED = auto()
    """The deal is recorded, so nothing counts until the next one has been dealt."""


@dataclass(frozen=True)
class Question:
    winners: tuple[str, ...]
    state: State
    text: str


class Scorer:
    """Ask `party` whom to look for, and hand what is then seen to `see`."""

    def __init__(self, table: Table) -> None:
        self.asks_first = False
        self.gives_hints = True
        self.phase = Phase.PLAYING
        self.question: Question | None = None
        self.notes: dict[str, SeatNotes] = {}
        self.doubt: str | None = None
        """Why a finished tableau is not being recorded."""
        self.unseated: tuple[str, ...] = ()
        """Who may have changed seats. Their cards win nothing until people or a deal's sizes say whose they are."""
        self._table, self._game = table, table.require_game()
        self._time = 0.0
        self._news: list[News] = []
        self._barred: set[str] = set()
        """Whose tableau does not count until it has been seen unfinished."""
        self._face_up: dict[str, set[int]] = {}
        """The slots that showed a face when the deal was decided."""
        self._complete: set[str] = set()
        self._decided: Deal | None = None
        self._rules = self._game.standings.rules
        """Those of the deal on the table, which last turns are still played under."""
        self._doubted_deal = 0
        self._blocked = False
        self._ours = False
        self._gone_since: float | None = None
        if isinstance(self._game.entries[-1].event, Undone):
            self._barred = {seat.id for seat in self._game.standings.playing}
        elif deals := self._game.standings.deals:
            self._barred = set(deals[-1].winners)  # Their cards may still lie there, less the last one.

    @property
    def done(self) -> bool:
        return self._game.standings.over and self.phase is not Phase.LAST_TURNS

    def party(self) -> Party:
        self._follow_the_game()
        standings = self._game.standings
        if self.phase is Phase.LAST_TURNS and self._decided:
            return Party(self._decided.sizes, self._rules)
        self._rules = standings.rules
        sizes = {seat.id: seat.size for seat in standings.playing}
        return Party(sizes, standings.rules, may_have_swapped=self.unseated)

    def seated(self) -> None:
        """People have just said who sits where."""
        self.notes, self.unseated = {}, ()

    def see(self, sight: TableSight, time: float) -> list[News]:
        self._time = time
        if (game := self._table.game) and game.state == self._game.state:
            try:
                self._see(sight)
            except Refusal as refusal:
                if refusal.reason is not Why.GAME_MOVED_ON:
                    raise
                self._table.reload()
        return self._take_news()

    def answer(self, yes: bool) -> list[News]:
        """To the question whether a win should be recorded."""
        question, self.question = self.question, None
        if question and yes:
            self._record(question.winners, question.state)
        elif question:
            self._barred |= set(question.winners)
        return self._take_news()

    def finish(self) -> list[News]:
        """No more frames will come."""
        if self.phase is Phase.LAST_TURNS:
            self._end_last_turns()
        self._table.expect_echo(0)
        return self._take_news()

    def _see(self, sight: TableSight) -> None:
        seats = sight.seats
        if sight.blocked and not self._blocked:
            self._say(Topic.CAMERA, BLOCKED)
        self._blocked = sight.blocked
        if sight.reseated:
            self.seated()
            self._say(Topic.RESEATED, "You have changed seats. I have followed you by the number of your cards.")
        if self.phase is Phase.LAST_TURNS and (self._is_new_deal(seats) or self._is_swept(sight)):
            self._end_last_turns()
            return
        if self._is_new_deal(seats):
            self.phase, self.notes, self._decided = Phase.PLAYING, {}, None
            self._table.expect_echo(0)
            self._say(Topic.NEW_DEAL, f"Deal {self._game.standings.deal} is on the table.")
        if self.phase is Phase.DECIDED or self.done or sight.blocked:
            return
        self._take_notes(seats)
        self._settle_seats(seats)
        complete = [player for player, seat in seats.items() if _has_all_its_cards(seat) and player not in self._barred]
        self._complete = {player for player, seat in seats.items() if _has_all_its_cards(seat)}
        proved = tuple(player for player in complete if self._is_proved(player, seats))
        self.doubt = self._seats_in_doubt()
        if self.phase is Phase.LAST_TURNS:
            self._gather(proved)
        elif proved and not self.question:
            self._decide(proved, complete)

    def _take_notes(self, seats: Mapping[str, SeatSight]) -> None:
        for player, sight in seats.items():
            slots = sight.tableau.judgement.slots
            if player not in self.notes or len(self.notes[player].faces) != len(slots):
                self.notes[player] = SeatNotes(len(slots))
            others_dealt = all(other.tableau.count for other in seats.values())
            news = list(self.notes[player].see(self._game.standings.seat(player), sight, self._time, others_dealt))
            self._news += [one for one in news if self.gives_hints or not one.is_hint]
            if sight.sure and any(slot.ok is False and slot.reason is not Finding.EMPTY for slot in slots):
                self._barred.discard(player)

    def _settle_seats(self, seats: Mapping[str, SeatSight]) -> None:
        """Players of different sizes, each with that many cards in their old place, have not moved."""
        theirs = [seats[player] for player in self.unseated if player in seats]
        sizes = {len(seat.tableau.faces) for seat in theirs}
        dealt = all(seat.sure and seat.tableau.count == len(seat.tableau.faces) for seat in theirs)
        if dealt and len(sizes) == len(theirs) and not any(map(_has_all_its_cards, theirs)):
            self.unseated = ()

    def _seats_in_doubt(self) -> str | None:
        return f"Have {self._names(self.unseated)} changed seats?" if self.unseated else None

    def _doubt_seats(self, players: tuple[str, ...]) -> None:
        self.unseated = players
        if doubt := self._seats_in_doubt():
            self.doubt = doubt
            self._say(Topic.DOUBT, doubt)

    def _is_proved(self, player: str, seats: Mapping[str, SeatSight]) -> bool:
        seat, notes = seats[player], self.notes[player]
        if player in self.unseated:
            return False
        if not (seat.borne_out and seat.tableau.judgement.verdict is Verdict.COMPLETE) or notes.dealt or notes.replaced:
            return False
        # A few cards can fall into order by chance, while the others are swept up.
        return len(seat.tableau.faces) > 3 or any(
            other.sure and other.tableau.count for other in seats.values() if other is not seat
        )

    def _decide(self, proved: tuple[str, ...], complete: list[str]) -> None:
        standings = self._game.standings
        if len(complete) > 1 and not standings.rules.last_turn:
            self.doubt = f"{standings.names(tuple(complete))} have all their cards, and I did not see who was first."
            if self._doubted_deal != standings.deal:
                self._doubted_deal = standings.deal
                self._say(Topic.DOUBT, self.doubt)
        elif self.asks_first:
            text = f"{standings.names(proved)} {'has' if len(proved) == 1 else 'have'} finished. Record the win?"
            self.question = Question(proved, self._game.state, text)
            self._say(Topic.ASKING, text, proved)
        else:
            self._record(proved, self._game.state)

    def _record(self, winners: tuple[str, ...], state: State) -> None:
        recorded = self._table.win(winners, Checked.CAMERA, seen=state)
        self._follow_the_game()
        self._barred |= set(winners)
        if recorded:
            self._ours = True
            self._table.expect_echo(KEYED_TWICE_SECONDS)
            if self.phase is Phase.LAST_TURNS:
                self._say(Topic.FINISHED, f"{self._names(winners)} finished. The others get a last turn.", winners)
            else:
                self._announce()

    def _gather(self, proved: tuple[str, ...]) -> None:
        if self._decided and (more := tuple(player for player in proved if player not in self._decided.winners)):
            self._table.end_last_turns(more, seen=self._game.state, more_may_finish=True)
            self._table.expect_echo(KEYED_TWICE_SECONDS)
            self._say(Topic.FINISHED, f"{self._names(more)} finished too.", more)
            self._follow_the_game()

    def _end_last_turns(self) -> None:
        self._face_up = self._face_up_now()
        self.phase = Phase.DECIDED
        if self._table.last_turns:
            with suppress(Refusal):
                self._table.end_last_turns()
        self._announce()

    def _announce(self) -> None:
        standings, deal = self._game.standings, self._decided
        if deal and self._ours:
            sizes = join_words(f"{seat.called} {counted(seat.size, 'card')}" for seat in standings.playing)
            then = standings.headline if standings.over else f"Deal {sizes}."
            self._say(Topic.WON, f"{self._names(deal.winners)} won deal {deal.number}. {then}", deal.winners)
        self._ours = False

    def _follow_the_game(self) -> None:
        """Whoever changed it: the camera, a key, a phone or a command."""
        before, game = self._game, self._table.require_game()
        self._game = game
        if game.state != before.state:
            deals, were = game.standings.deals, before.standings.deals
            if self.question and (game.id, len(deals)) == (before.id, len(were)):
                self.question = Question(self.question.winners, game.state, self.question.text)
            else:
                self.question = None
            if game.id != before.id:
                self._close(None)
                self.unseated = _out_of_order(before.standings, game.standings)
            elif len(deals) < len(were):
                self._barred |= self._complete | set(were[-1].winners)
                self.phase, self._decided, self._ours, self.unseated = Phase.PLAYING, None, False, ()
            elif len(deals) > len(were) and not self._is_belated(game):
                self._close(deals[-1])
                if mistaken := self._mistaken_for(deals[-1]):
                    self._doubt_seats((mistaken, *deals[-1].winners))
            elif moved := _out_of_order(before.standings, game.standings):
                self._doubt_seats(moved)
            elif self._decided and deals:
                self._decided = deals[-1]
        if self.phase is Phase.LAST_TURNS and self._table.last_turns is None:
            self._end_last_turns()

    def _mistaken_for(self, deal: Deal) -> str | None:
        """People gave the win to one player, and the only finished cards were taken for another's of the same size."""
        if len(self._complete) != 1 or len(deal.winners) != 1 or self._complete == set(deal.winners):
            return None
        [player], [winner] = self._complete, deal.winners
        return player if deal.sizes.get(player) == deal.sizes[winner] else None

    def _is_belated(self, game: Game) -> bool:
        """A win that the camera missed may be keyed when the next deal already lies there, a card short."""
        winners = map(game.standings.seat, game.standings.deals[-1].winners)
        return all(seat.id in self.notes and self.notes[seat.id].dealt == seat.size for seat in winners)

    def _close(self, deal: Deal | None) -> None:
        if self.phase is not Phase.DECIDED:
            self._face_up = self._face_up_now()
        self._decided, self._gone_since, self.doubt = deal, None, None
        self._barred |= set(deal.winners if deal else ())
        self.phase = Phase.LAST_TURNS if deal and self._table.last_turns else Phase.DECIDED

    def _face_up_now(self) -> dict[str, set[int]]:
        return {
            player: {slot for slot, face in enumerate(notes.faces) if face not in (None, Face.BACK)}
            for player, notes in self.notes.items()
            if any(notes.faces)
        }

    def _is_new_deal(self, seats: Mapping[str, SeatSight]) -> bool:
        """Whether cards lie face down where faces lay. It need not be seen fresh, as after a dropped stream."""
        face_up = self._face_up if self.phase is Phase.DECIDED else self._face_up_now()
        dealt = {player: seat.tableau.faces for player, seat in seats.items() if seat.sure and seat.tableau.count}
        if len(dealt) < min(2, max(len(face_up), 1)):
            return False
        fresh = all(set(faces) <= {Face.BACK, None} for faces in dealt.values())
        if self.phase is not Phase.DECIDED:
            return fresh and sum(map(len, face_up.values())) > 1
        winners = {player for player in (self._decided.winners if self._decided else ()) if player in seats}
        # What now lies in the slots that showed a face. One card may by chance be up again.
        now = {
            player: [face for slot, face in enumerate(faces) if slot in face_up.get(player, ())]
            for player, faces in dealt.items()
        }
        turned_down = all(Face.BACK in faces for player, faces in now.items() if len(faces) > (player not in winners))
        return fresh or (turned_down and winners <= dealt.keys() and all(Face.BACK in one for one in dealt.values()))

    def _is_swept(self, sight: TableSight) -> bool:
        shown = sum(face not in (None, Face.BACK) for seat in sight.seats.values() for face in seat.tableau.faces)
        if sight.blocked or 3 * shown > sum(map(len, self._face_up_now().values())):
            self._gone_since = None
        elif self._gone_since is None:
            self._gone_since = self._time
        return self._gone_since is not None and self._time - self._gone_since >= _SWEPT_SECONDS

    def _names(self, players: tuple[str, ...]) -> str:
        return self._game.standings.names(players)

    def _say(self, topic: Topic, text: str, players: tuple[str, ...] = ()) -> None:
        names = tuple(self._game.standings.seat(player).name for player in players)
        self._news.append(News(topic, self._time, text, names))

    def _take_news(self) -> list[News]:
        news, self._news = self._news, []
        return news


def _out_of_order(before: Standings, after: Standings) -> tuple[str, ...]:
    """Those who play on, if they no longer follow each other round the table as they did."""
    were, are = [seat.id for seat in before.playing], [seat.id for seat in after.playing]
    were, are = [player for player in were if player in are], [player for player in are if player in were]
    return () if any(were[turn:] + were[:turn] == are for turn in range(len(were))) else tuple(are)


def _has_all_its_cards(seat: SeatSight) -> bool:
    """Also with a card too many, as the last deal's winner has until the sweep."""
    return seat.tableau.judgement.verdict is Verdict.COMPLETE or seat.tableau.obstacle is Obstacle.MISCOUNTED
