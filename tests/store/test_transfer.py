import csv
import io
import json
import re
import unicodedata
from unittest.mock import patch

import pytest

from companion.game import Refusal, Rules
from companion.game.events import Checked, DealWon
from companion.store import Store, importing
from companion.store.erase import erase_player
from companion.store.export import export_csv, export_json, export_to_file
from companion.store.importing import import_games
from companion.store.summaries import count_games
from tests.games import rules_with, sizes


def win(store, seat):
    game = store.open_game()
    return store.record(game, DealWon((game.standings.seats[seat].id,), Checked.CAMERA))


@pytest.fixture
def export(store):
    store.start_game(["Zoë", "小明 🎉"], rules_with(start=1))
    win(store, 1)
    store.start_game(["=1+1", 'Bob, "[/x]"', "Zoe"], Rules())
    win(store, 0)
    store.decide("Dropped card?", "Put it back.")
    by_name = {player.name: player for player in store.known_players()}
    store.merge_players(by_name["Zoe"], by_name["Zoë"])
    return export_json(store)


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other")


def add(store, text, encoding="utf-8"):
    return import_games(store, io.BytesIO(text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_everything_comes_back_however_the_file_was_saved(export, other, encoding):
    resaved = json.dumps(json.loads(export), indent=4, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    assert add(other, resaved, encoding).added == 2
    assert export_json(other) == export


def test_the_export_is_ascii(export):
    assert export.isascii()
    assert json.loads(export)["players"][1]["name"] == "小明 🎉"


def test_importing_twice_adds_nothing(export, store):
    assert add(store, export).already_here == 2
    assert export_json(store) == export


def test_a_copy_that_another_program_has_respelled_is_the_same_games(export, store):
    text = unicodedata.normalize("NFD", json.dumps(json.loads(export), ensure_ascii=False))
    text = re.sub(r"\.\d{6}\+00:00", "Z", text).replace('"version": 2', '"version": 2.0')
    assert add(store, text).already_here == 2


def test_an_older_copy_neither_doubles_a_game_nor_brings_back_an_erased_player(export, store, other):
    erase_player(store, next(player for player in store.known_players() if player.name == "=1+1"))
    erased = export_json(store)
    assert add(store, export).already_here == 2
    assert export_json(store) == erased
    add(other, export)
    assert add(other, erased).already_here == 2


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date(export, store, other):
    add(other, export)
    ahead = win(other, 1)
    assert add(store, export_json(other)).extended == 1
    assert sizes(store.open_game()) == sizes(ahead)
    assert add(store, export).already_here == 2


def test_a_game_that_went_two_ways_is_kept_both_ways_once(export, store, other):
    add(other, export)
    win(other, 1)
    ours = win(store, 2)
    assert add(store, export_json(other)).added == 1
    win(other, 1)
    assert add(store, export_json(other)).extended == 1
    assert (count_games(store), store.open_game()) == (3, ours)


def changed(export, path, value):
    document = inner = json.loads(export)
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return json.dumps(document)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("games", 1, "events", 1, "winners"), "Ada", "$.games[1].events[1].winners: Expected `array`"),
        (("games", 1, "events", 1, "winners"), ["ghost"], "$.games[1].events[1]: That player is not in this game"),
        (("games", 1, "events", 1, "kind"), "cheated", "$.games[1].events[1].kind"),
        (("games", 1, "events", 1, "at"), "0001-01-01T00:00:00Z", "$.games[1].events[1].at"),
        (("games", 1, "events", 0, "players", 0, "name"), "\x1b[2J", "$.games[1].events[0]: A name is empty"),
        (("games", 1, "events", 0, "players", 0, "id"), "\ud800", "$.games[1].events[0]"),
        (("games", 1, "events", 0, "switches", "start"), "99", "$.games[1].events[0]: start cannot be"),
        (("games", 1, "events"), [], "$.games[1].events: Expected `array` of length"),
        (("games", 1, "id"), 7, "$.games[1].id"),
        (("players", 0, "name"), " ", "$.players[0]"),
        (("decisions", 0, "answer"), "", "$.decisions[0]"),
        (("version",), 3, "newer Garbage Companion"),
        (("format",), "other", "not an export"),
    ],
)
def test_a_fault_is_placed_and_nothing_is_imported(export, other, path, value, message):
    with pytest.raises(Refusal) as refusal:
        add(other, changed(export, path, value))
    assert message in refusal.value.problem
    assert not other.folder.exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"game,deal\r\n1,1\r\n", "not JSON"),
        (b'{\n"format": "garbage-companion",\n"version": 1 "games"', "line 3, column 14"),
        (b'{"games": [], "games": []}', "stands twice"),
        (b'{"a": ' * 1_000_000, "nested far too deeply"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a text file"),
        (b'{\n"name": "Zo\xeb"}', "Line 2"),
        (b"[]", "not an export"),
    ],
    ids=range(8),
)
def test_other_files_are_refused(other, data, message):
    with pytest.raises(Refusal, match=message):
        import_games(other, io.BytesIO(data))


AN_EVENT = '"at": "2030-01-15T19:00:00Z", "kind": "started"'


@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        ('"games": [', "]}", "$.games[0]"),
        ('"games": [', "", "$.games[0]"),
        ('"games": [{"id": "a", "events": [', "]}]}", "$.games[0].events[0]"),
        (f'"games": [{{"id": "a", "events": [{{{AN_EVENT}, "players": [', "]}]}]}", "$.games[0].events[0].players[0]"),
        (f'"games": [{{"id": "a", "events": [{{{AN_EVENT}, "winners": [', "]}]}]}", "$.games[0].events[0].winners[0]"),
        ('"games": [], "players": [', "]}", "$.players[0]"),
        ('"games": [], "decisions": [', "]}", "$.decisions[0]"),
    ],
)
def test_a_file_of_empty_entries_is_refused_at_the_first_with_the_rest_unparsed(other, before, after, place):
    data = f'{{"format": "garbage-companion", "version": 1, {before}{"{}," * 300_000}{{}}{after}'.encode()
    (file := other.folder.parent / "empty entries.json").write_bytes(data)
    with patch.object(importing, "_object", wraps=importing._object) as parsed, pytest.raises(Refusal) as refusal:
        import_games(other, file)
    assert (f"at {place}:" in refusal.value.problem, parsed.call_count <= 1) == (True, True)


def test_an_oversized_file_is_refused(other, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "MAX_BYTES", 1_000_000)
    (tmp_path / "big").write_bytes(b" " * 1_000_001)
    with pytest.raises(Refusal, match="over 1 MB"):
        import_games(other, tmp_path / "big")


def test_csv_has_a_row_for_each_player_and_deal_and_no_formula(export, store):
    text = export_csv(store)
    assert text.startswith("\ufeffgame,deal,time,")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert [(row["player"], row["size"], row["won_deal"], row["checked"], row["won_game"]) for row in rows] == [
        ("Zoë", "1", "0", "", "0"),
        ("小明 🎉", "1", "1", "camera", "1"),
        ("'=1+1", "10", "1", "camera", "0"),
        ('Bob, "[/x]"', "10", "0", "", "0"),
        ("Zoe", "10", "0", "", "0"),
    ]


def test_an_export_never_replaces_a_file(export, store, tmp_path):
    (tmp_path / "mine.csv").write_text("homework")
    with pytest.raises(Refusal, match="already exists"):
        export_to_file(store, tmp_path / "mine.csv")
    assert (tmp_path / "mine.csv").read_text() == "homework"
