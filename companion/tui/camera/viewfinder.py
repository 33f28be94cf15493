"""The camera's picture, or the reason why there is none. The camera is on only while this is in sight."""

import gc
from collections.abc import Sequence
from functools import cache

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from companion.camera import Device, Feed, Photo, Source, Stream, Trouble, Video
from companion.game import Refusal
from companion.tui.camera.preview import Mark, Preview
from companion.tui.screens import AtTable
from companion.tui.widgets.bars import key_offers
from companion.vision.seen import Picture

_FRAMES_A_SECOND = 20


class Viewfinder(Widget, AtTable):
    """It belongs on a `CameraPage`, which has the keys that its messages offer."""

    DEFAULT_CSS = """
    Viewfinder { border: round $border-blurred; border-title-color: $text-muted; border-subtitle-color: $text-muted; }
    Viewfinder > Static { height: 100%; padding: 0 1; content-align: center middle; text-align: center; }
    Viewfinder > Preview, Viewfinder.-showing > Static { display: none; }
    Viewfinder.-showing > Preview { display: block; }
    """

    class Changed(Message):
        """There is another feed, or a picture or trouble has come or gone."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._feed: Feed | None = None
        self.marks: Sequence[Mark] = ()
        """Outlines to draw on the picture. Assign a new list to change them."""
        self._told: object = None
        self._preview = Preview()
        self._message = Static()

    def compose(self) -> ComposeResult:
        yield self._preview
        yield self._message

    def on_mount(self) -> None:
        _spare_the_collector()
        self.catch_up()
        self.set_interval(1 / _FRAMES_A_SECOND, self.catch_up)

    def on_unmount(self) -> None:
        self.table.camera.leave(self)

    def _in_sight(self) -> bool:
        """Whether nothing but dialogs lies over this screen."""
        pages = (screen for screen in reversed(self.app.screen_stack) if not screen.is_modal)
        return next(pages, None) is self.screen

    def _terminal_is_behind(self) -> bool:
        """A slow terminal gets fewer frames, or the answer to a key would queue behind seconds of them."""
        # Textual has no public way to ask, so a driver that works otherwise counts as keeping up.
        unwritten = getattr(getattr(self.app._driver, "_writer_thread", None), "_queue", None)
        return unwritten is not None and not unwritten.empty()

    def catch_up(self) -> None:
        if not self.is_attached:
            return
        camera = self.table.camera
        camera.use(self, looking=self._in_sight())
        feed, picture, trouble = camera.feed, camera.picture, camera.trouble
        if feed is not self._feed:
            self._feed, self.marks = feed, ()
        state = (feed, feed and feed.ended, picture is not None and picture.shape, str(trouble))
        if state != self._told:
            self._told = state
            self._tell(picture, trouble)
            self.post_message(self.Changed())
        # Under a dialog, each frame would have the whole screen dimmed and drawn again.
        if picture is None or (self.screen.is_active and not self._terminal_is_behind()):
            self._preview.show(picture, self.marks)

    def _tell(self, picture: Picture | None, trouble: Refusal | None) -> None:
        camera = self.table.camera
        source, ended = camera.source, bool(camera.feed and camera.feed.ended)
        label = source.label if source and source != Device() else "Camera"
        self.set_class(picture is not None, "-showing")
        self.border_title = Content.assemble(("● ", "$error") if camera.is_live else "", label)
        if picture is None:
            self.border_subtitle = None
            self._message.update(_explained(trouble, source) if trouble else Content.styled("Starting…", "$text-muted"))
        elif not ended:
            size = f"{picture.shape[1]}×{picture.shape[0]}  "
            self.border_subtitle = Content(size) + key_offers(("space", "Hold", "hold"))
        elif isinstance(source, Photo):
            self.border_subtitle = key_offers(("p", "Another photo", "photo"))
        else:
            self.border_subtitle = key_offers(("space", "Play again" if isinstance(source, Video) else "Go on", "hold"))


def _explained(trouble: Refusal, source: Source | None) -> Content:
    # An address is in the frame's title already, and would crowd out the advice.
    problem = trouble.problem.replace(source.label, "the stream").capitalize() if isinstance(source, Stream) else None
    headline = trouble.fault.headline if isinstance(trouble, Trouble) else "No camera"
    offers = key_offers(("r", "Retry", "retry"), ("c", "Camera", "camera"), ("p", "Photo", "photo"))
    return Content.assemble(
        (headline, "bold $text-warning"),
        f"\n{problem or trouble.problem}\n",
        key_offers(("j", "Use your phone", "phone")),
        "\n\n",
        (trouble.next_step, "$text-muted"),
        "\n",
        offers,
    )


@cache
def _spare_the_collector() -> None:
    """All that is loaded by now stays. Going through it again and again would stall a key for 60 ms each time."""
    gc.freeze()
