"""Choosing a photo: from a list with the newest first, or by its typed, pasted or dragged path."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar

from platformdirs import user_downloads_path, user_pictures_path
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from companion.game import Refusal
from companion.game.clock import when
from companion.game.text import plain_text, text_key
from companion.paths import pasted_path
from companion.tui.screens import Dialog
from companion.tui.widgets.controls import Listing, TextInput

_FOLDER_SETTING = "photo-folder"
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif")
_VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv", ".webm")
_MOST_LISTED = 200
_NAME_WIDTH = 40
_HINT = "Type to narrow the list, or paste or drag a file here."


class _PathInput(TextInput):
    def _on_paste(self, event: events.Paste) -> None:
        # Looked up as it came: tidying would lose the odd spaces that some file names have.
        if (path := pasted_path(event.text[:10_000])) and isinstance(self.screen, PhotoPicker):
            event.stop()
            event.prevent_default()
            self.screen.take(path)


class PhotoPicker(Dialog[Path]):
    DEFAULT_CSS = """
    PhotoPicker > #dialog { width: 70; height: 22; padding: 0 1; }
    PhotoPicker #dialog OptionList { height: 1fr; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    PhotoPicker #dialog OptionList > .option-list--option-highlighted { background: $primary; color: $background; }
    PhotoPicker #note { padding: 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "Open", priority=True),
        Binding("up", "move('cursor_up')", "Choose", key_display="↑↓"),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    def __init__(self, *, videos_too: bool = True) -> None:
        super().__init__("Which photo?")
        self._suffixes = _SUFFIXES + _VIDEO_SUFFIXES if videos_too else _SUFFIXES
        self._entries: list[tuple[Path, Content]] = []
        self._listed: list[Path] = []
        self._list = Listing()
        self._list.can_focus = False

    def body(self) -> ComposeResult:
        yield _PathInput(placeholder="Name or path", max_length=2000, select_on_focus=False)
        yield self._list
        yield Static(id="note")

    def on_mount(self) -> None:
        self._open(self._first_folder())

    def _first_folder(self) -> Path:
        with suppress(Refusal, OSError):
            if (last := self.table.store.setting(_FOLDER_SETTING)) and Path(last).is_dir():
                return Path(last)
        for find in (Path.cwd, user_downloads_path, user_pictures_path):
            with suppress(OSError):
                if any(entry.suffix.lower() in self._suffixes for entry in find().iterdir()):
                    return find()
        return Path.home()

    def _open(self, folder: Path) -> None:
        try:
            self._entries = _entries(folder, self._suffixes)
        except OSError as error:
            self._note(f"That folder cannot be opened: {error.strerror}.", "$text-error")
            return
        shown = plain_text(str(folder))
        self._list.border_title = Content(shown if len(shown) < 58 else f"…{shown[-56:]}")
        self.query_one(Input).value = ""
        self._narrow()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        typed = text_key(self.query_one(Input).value)
        found = [(path, line) for path, line in self._entries if not typed or typed in text_key(path.name)]
        found = found[1:] if typed and found and found[0][1].plain.startswith("..") else found
        self._listed = [path for path, _ in found[:_MOST_LISTED]]
        self._list.set_options(line for _, line in found[:_MOST_LISTED])
        self._list.highlighted = int(not typed and len(found) > 1) if found else None
        self._note(f"Showing {_MOST_LISTED} of {len(found):,}. {_HINT}" if len(found) > _MOST_LISTED else _HINT)

    def _note(self, text: str, tone: str = "$text-muted") -> None:
        self.query_one("#note", Static).update(Content.styled(text, tone))

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._listed):
            self.take(self._listed[event.option_index])

    def action_take(self) -> None:
        typed = self.query_one(Input).value
        names_a_place = any(sign in typed for sign in "/\\~") or not self._listed
        if names_a_place and (path := pasted_path(typed)):
            self.take(path)
        elif self._list.highlighted is not None:
            self.take(self._listed[self._list.highlighted])
        else:
            self._note("There is no such file. Check the path, or clear it to see the list.", "$text-error")

    def take(self, path: Path) -> None:
        path = path.resolve()
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises where access is denied)
            self._open(path)
        elif os.path.isfile(path):  # noqa: PTH113
            with suppress(Refusal, UnicodeError):
                self.table.store.set_setting(_FOLDER_SETTING, str(path.parent))
            self.dismiss(path)
        else:
            self._note("That is not a photo, or it is no longer there.", "$text-error")


def _entries(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[Path, Content]]:
    """The way up, the photos from new to old, then the folders."""
    photos, folders = [], []
    with os.scandir(folder) as listing:
        for entry in listing:
            with suppress(OSError, ValueError, OverflowError):
                if entry.name.startswith("."):
                    continue
                if entry.is_dir():
                    folders.append(entry.name)
                elif entry.name.lower().endswith(suffixes):
                    photos.append((datetime.fromtimestamp(entry.stat().st_mtime, UTC), entry.name))
    entries = [(folder.parent, Content(".. the folder above"))]
    for taken, name in sorted(photos, reverse=True):
        shown = Content(plain_text(name)).truncate(_NAME_WIDTH, ellipsis=True, pad=True)
        entries.append((folder / name, shown + f"{when(taken):>18}"))
    return entries + [(folder / name, Content(f"▸ {plain_text(name)}/")) for name in sorted(folders, key=text_key)]
