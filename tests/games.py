"""Games for tests: written out, or made of random events."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from companion.game import Preset, Refusal, Rules, events, with_switches
from companion.game.game import Game
from companion.game.looks import Look
from companion.game.players import Player
from companion.game.switches import switch_values

DAWN = datetime(2026, 3, 1, 9, tzinfo=UTC)


def rules_with(preset="standard", **switches):
    return with_switches(Rules.of(preset), {key: str(value) for key, value in switches.items()})


def start(names="Ada Bo Cy", preset="standard", starts=None, **switches):
    """A player's id is their first name."""
    rules = rules_with(preset, **switches)
    players = tuple(Player(name, name) for name in names.split())
    return Game("game", ()).then(events.Started(players, rules.preset, switch_values(rules), starts or {}), DAWN)


def play(game, *steps, minutes=3):
    """A step is an event, or the names of a deal's winners."""
    for step in steps:
        event = events.DealWon(tuple(step.split())) if isinstance(step, str) else step
        game = game.then(event, game.entries[-1].at + timedelta(minutes=minutes))
    return game


def sizes(game):
    return {seat.name: seat.size for seat in game.standings.seats}


_player = st.sampled_from(["Ada", "Bo", "Cy", "Di"])
_winners = st.lists(_player, min_size=1, max_size=3, unique=True).map(tuple)
any_event = st.one_of(
    *[st.builds(events.DealWon, _player.map(lambda player: (player,)), st.sampled_from(events.Checked))] * 4,
    st.builds(events.DealWon, _winners),
    st.builds(events.DealChanged, st.integers(0, 9), _winners),
    st.builds(events.DealRemoved, st.integers(0, 9)),
    st.builds(events.Joined, st.just("Di"), st.just("Di"), st.none() | st.integers(0, 11)),
    *(st.builds(kind, _player) for kind in (events.SatOut, events.Returned, events.Left)),
    st.builds(events.Moved, _player, st.integers(0, 5)),
    st.builds(events.Renamed, _player, st.text(max_size=6)),
    st.builds(events.LookChosen, _player, st.builds(Look)),
    st.builds(events.SizeSet, _player, st.integers(0, 11)),
    st.builds(
        events.RulesChanged,
        st.sampled_from([{"last-turn": "yes"}, {"last-turn": "no"}, {"finish": "2"}, {"opener": "rotate"}]),
        st.booleans(),
    ),
    st.sampled_from(
        [events.Undone(), events.Redone(), events.Stopped(), events.Abandoned(), events.DeckChosen("ours")]
    ),
)


@st.composite
def any_game(draw):
    game = start(
        preset=draw(st.sampled_from(Preset)),
        start=draw(st.integers(1, 5)),
        tie=draw(st.sampled_from(["shared", "play-off"])),
    )
    for event in draw(st.lists(any_event, min_size=5, max_size=30)):
        with suppress(Refusal):
            game = play(game, event)
    return game
