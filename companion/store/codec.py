"""An event as JSON. The database and the export share this form, and its names are never changed."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec

from companion.game import events
from companion.game.events import Entry, Event

KINDS: dict[str, type[Event]] = {
    "started": events.Started,
    "deal-won": events.DealWon,
    "deal-changed": events.DealChanged,
    "deal-removed": events.DealRemoved,
    "joined": events.Joined,
    "sat-out": events.SatOut,
    "returned": events.Returned,
    "left": events.Left,
    "moved": events.Moved,
    "renamed": events.Renamed,
    "look-chosen": events.LookChosen,
    "size-set": events.SizeSet,
    "rules-changed": events.RulesChanged,
    "deck-chosen": events.DeckChosen,
    "stopped": events.Stopped,
    "abandoned": events.Abandoned,
    "undone": events.Undone,
    "redone": events.Redone,
}
_KIND_OF = {kind: name for name, kind in KINDS.items()}

Time = Annotated[datetime, msgspec.Meta(tz=True)]


class _Envelope(msgspec.Struct):
    at: Time
    kind: str


def sortable(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def checked_time(at: datetime) -> datetime:
    # Outside these years some systems cannot convert to local time.
    if not 1971 <= at.year <= 2999:
        raise msgspec.ValidationError("Expected a year from 1971 to 2999 - at `$.at`")
    return at


def entry_to_json(entry: Entry) -> str:
    """Pure ASCII, which any typed name survives and no shell's redirection can garble."""
    fields = msgspec.to_builtins(entry.event, order="deterministic")
    return json.dumps({"at": entry.at.isoformat(), "kind": _KIND_OF[type(entry.event)], **fields})


def entry_from_json(text: str) -> Entry:
    return entry_from_fields(json.loads(text))


def entry_from_fields(fields: Any) -> Entry:
    """Raises msgspec.ValidationError, which names the bad field."""
    envelope = msgspec.convert(fields, _Envelope)
    if envelope.kind not in KINDS:
        raise msgspec.ValidationError("Unknown kind of event - at `$.kind`")
    return Entry(checked_time(envelope.at).astimezone(UTC), msgspec.convert(fields, KINDS[envelope.kind], strict=False))
