"""Games on disk: the event log, backups, export and import."""

from companion.store.codes import Codes
from companion.store.database import CRASH_REPORT
from companion.store.erase import erase_game, erase_player
from companion.store.export import export_csv, export_json, export_to_file, write_export
from companion.store.importing import import_games
from companion.store.people import KnownPlayer
from companion.store.restoring import restore
from companion.store.store import CAMERA_SETTING, Store, moved_on, require_state
from companion.store.summaries import (
    HEAD_TO_HEAD,
    RECORD,
    GameSummary,
    count_games,
    games_without_a_win,
    head_to_head,
    past_games,
    player_records,
    record_row,
    unfinished_games,
)
from companion.store.trouble import DamagedStore, inside_store_python

__all__ = [
    "CAMERA_SETTING",
    "CRASH_REPORT",
    "HEAD_TO_HEAD",
    "RECORD",
    "Codes",
    "DamagedStore",
    "GameSummary",
    "KnownPlayer",
    "Store",
    "count_games",
    "erase_game",
    "erase_player",
    "export_csv",
    "export_json",
    "export_to_file",
    "games_without_a_win",
    "head_to_head",
    "import_games",
    "inside_store_python",
    "moved_on",
    "past_games",
    "player_records",
    "record_row",
    "require_state",
    "restore",
    "unfinished_games",
    "write_export",
]
