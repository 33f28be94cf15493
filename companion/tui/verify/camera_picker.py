"""Choosing the camera. It is remembered by name, and a stream without its password."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from companion.camera import Device, Source, Stream, list_cameras, parse_source
from companion.game import Refusal
from companion.passwords import dotted, with_password
from companion.tui.dialogs import Ask, Choose
from companion.tui.verify.viewfinder import CAMERA_SETTING

if TYPE_CHECKING:
    from companion.tui.app import GarbageApp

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


def pick_camera(app: "GarbageApp", then: Callable[[], None]) -> None:
    """Ask which camera to use, make it the app's, and call `then`."""

    def use(named: str) -> None:
        source = parse_source(named)
        app.camera_source = named
        if isinstance(source, Device | Stream):
            with app.refusals():
                app.store.set_setting(CAMERA_SETTING, _as_remembered(source))
        then()

    def chosen(named: str | None) -> None:
        if named == _NEW_ADDRESS:
            app.push_screen(_AskAddress("Stream address", _ABOUT_ADDRESSES, submit=use))
        elif named is not None:
            with app.refusals():
                if isinstance(source := parse_source(named), Stream) and source.lacks_password:
                    text = f"The password for {source.label}. It is kept only until you quit."
                    app.push_screen(
                        _AskPassword("Password", text, submit=lambda typed: use(with_password(named, typed)))
                    )
                else:
                    use(named)

    options = {camera.name: camera.name for camera in list_cameras()}
    text = _AIMING if options else f"No camera is plugged in.\n\n{_AIMING}"
    current = None
    with suppress(Refusal):
        named = app.camera_source or app.store.setting(CAMERA_SETTING) or ""
        source = parse_source(named)
        current = source.label
        if isinstance(source, Stream):
            options[current] = named
    options["A phone or network camera, by its address…"] = _NEW_ADDRESS
    first = list(options).index(current) if current in options else 0
    app.push_screen(Choose("Which camera?", list(options.items()), text, first), chosen)


def _as_remembered(source: Source) -> str:
    if isinstance(source, Device) and isinstance(source.wanted, int):
        with suppress(Refusal):
            return source.find().name
        return str(source.wanted)
    return source.label
