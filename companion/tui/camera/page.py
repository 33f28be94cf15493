"""A screen with a viewfinder, and the keys that choose what it shows."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widgets import Input

from companion.camera import Stream, file_source, list_cameras, parse_source
from companion.game import Refusal
from companion.passwords import dotted, with_password
from companion.paths import pasted_path
from companion.tui.camera.photo_picker import PhotoPicker
from companion.tui.camera.viewfinder import Viewfinder
from companion.tui.dialogs import Ask, Choose
from companion.tui.screens import Answer, AtTable, Page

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
        Binding("j", "phone", "Phone", show=False, tooltip="Use a phone as the camera: it scans a code"),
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

    async def action_phone(self) -> None:
        with self.refusals():
            self.table.require_game()
            await self.app.run_action("phones")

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


_NEW_ADDRESS = ""
_AIMING = (
    "A laptop's own camera faces you: set the laptop on a box behind the cards and tilt the lid down. "
    "A webcam or a phone that looks down on the table is easier."
)
_ABOUT_ADDRESSES = (
    "Start a webcam app on the phone, on the same Wi-Fi, and type the address that it shows, such as "
    "http://192.168.1.20:8080/video or rtsp://name:password@host/stream.\n\nA password is hidden, and is not saved."
)


class _Dots(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = dotted(text.plain)


class _AskAddress(Ask):
    def on_mount(self) -> None:
        self.query_one(Input).highlighter = _Dots()


class _AskPassword(Ask):
    def on_mount(self) -> None:
        self.query_one(Input).password = True


def pick_camera(screen: AtTable) -> None:
    app, camera = screen.app, screen.table.camera

    def chosen(named: str | None) -> None:
        if named == _NEW_ADDRESS:
            app.push_screen(_AskAddress("Stream address", _ABOUT_ADDRESSES, submit=camera.choose))
        elif named is not None:
            with screen.refusals():
                if isinstance(source := parse_source(named), Stream) and source.lacks_password:
                    text = f"The password for {source.label}. It is kept only until you quit."
                    app.push_screen(
                        _AskPassword("Password", text, submit=lambda typed: camera.choose(with_password(named, typed)))
                    )
                else:
                    camera.choose(named)

    options = {device.name: device.name for device in list_cameras()}
    text = _AIMING if options else f"No camera is plugged in.\n\n{_AIMING}"
    current = None
    with suppress(Refusal):
        named = camera.named or ""
        source = parse_source(named)
        current = source.label
        if isinstance(source, Stream):
            options[current] = named
    options["A phone or network camera, by its address…"] = _NEW_ADDRESS
    first = list(options).index(current) if current in options else 0
    app.push_screen(Choose("Which camera?", list(options.items()), text, first), chosen)
