"""Choosing the camera."""

from contextlib import suppress

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from companion.camera import Stream, list_cameras, parse_source
from companion.game import Refusal
from companion.passwords import dotted, with_password
from companion.tui.dialogs import Ask, Choose
from companion.tui.screens import AtTable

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
