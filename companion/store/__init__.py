"""Games on disk: the event log, backups, export and import."""

from companion.store.codes import Codes
from companion.store.erase import erase_game, erase_player
from companion.store.export import export_csv, export_json, export_to_file, write_export
from companion.store.importing import import_games
from companion.store.people import KnownPlayer
from companion.store.store import CAMERA_SETTING, Store, moved_on, require_state
from companion.store.summaries import (
    HEAD_TO_HEAD,
    RECORD,
    GameSummary,
    count_games,
    head_to_head,
    past_games,
    player_records,
    record_row,
)
from companion.store.trouble import DamagedStore

__all__ = [
    "CAMERA_SETTING",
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
    "head_to_head",
    "import_games",
    "moved_on",
    "past_games",
    "player_records",
    "record_row",
    "require_state",
    "write_export",
]
