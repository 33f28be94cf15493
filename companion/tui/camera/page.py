"""A screen with a viewfinder, and the keys that choose what it shows."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.timer import Timer

from companion.camera import file_source
from companion.paths import pasted_path
from companion.tui.camera.camera_picker import pick_camera
from companion.tui.camera.photo_picker import PhotoPicker
from companion.tui.camera.viewfinder import Viewfinder
from companion.tui.screens import Answer, Page

_STARTS_A_PATH = "\"'/~&:\\"
_END_OF_DRAG_SECONDS = 0.25


class CameraPage(Page[Answer]):
    """Yield `self.viewfinder` from `body`."""

    DEFAULT_CSS = """
    CameraPage Static, CameraPage Viewfinder {
        link-style: none; link-color: $foreground; link-background-hover: $panel; link-color-hover: $accent;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "photo", "Photo", tooltip="Use a photo or video file. Dragging one in does it too"),
        Binding("c", "camera", "Camera", tooltip="Choose a camera, or a phone's stream"),
        Binding("r", "retry", "Retry", show=False, tooltip="Start the camera again"),
        Binding("space", "hold", "Hold", show=False, tooltip="Hold this picture, to put the camera down, or go on"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.viewfinder = Viewfinder()
        self._last_typed = ""
        self._dragged = ""
        self._drag_ends: Timer | None = None

    def action_photo(self) -> None:
        self.app.push_screen(PhotoPicker(), self.show_file)

    def action_camera(self) -> None:
        pick_camera(self)

    def action_retry(self) -> None:
        self.table.camera.restart()
        self.viewfinder.catch_up()

    def action_hold(self) -> None:
        self.table.camera.hold_or_go_on()
        self.viewfinder.catch_up()

    def show_file(self, path: Path | None) -> None:
        if path:
            self.table.camera.show(file_source(path))
            self.viewfinder.catch_up()

    def on_paste(self, event: events.Paste) -> None:
        path = pasted_path(event.text[:10_000])
        if path and path.is_file():
            self.show_file(path)
        else:
            # What was pasted is not repeated: it may be an address with a password.
            self.tell("That is not a file's path. Press p to pick a photo, or c for a stream address.")

    def on_key(self, event: events.Key) -> None:
        """Some terminals type a dragged path instead of pasting it, and its letters must not act as keys."""
        typed = event.character if event.is_printable else None
        if typed and self.focused is None and (self._dragged or typed in _STARTS_A_PATH):
            event.stop()
            event.prevent_default()
            drive = self._last_typed if typed == ":" and not self._dragged else ""
            self._dragged += drive + typed
            if self._drag_ends:
                self._drag_ends.stop()
            self._drag_ends = self.set_timer(_END_OF_DRAG_SECONDS, self._end_drag)
        self._last_typed = typed or ""

    def _end_drag(self) -> None:
        path, self._dragged = pasted_path(self._dragged), ""
        if path and path.is_file():
            self.show_file(path)
