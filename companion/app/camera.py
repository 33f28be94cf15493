"""The table's camera. It is on only while somebody looks through it."""

from contextlib import suppress

from companion.camera import Device, Feed, Photo, Picture, Pushed, Source, Stream, parse_source
from companion.game import Refusal
from companion.store import CAMERA_SETTING, Store


class TableCamera:
    def __init__(self, store: Store, named: str | None = None) -> None:
        self.source: Source | None = None
        self.feed: Feed | None = None
        self._store = store
        self._named = named
        """It outranks the remembered camera, and may hold a password."""
        self._refusal: Refusal | None = None
        self._looking: dict[object, bool] = {}
        self._offered: Source | None = None
        self._lent: Source | None = None
        """A phone that is sending. It outranks the named camera."""

    @property
    def named(self) -> str | None:
        return self._named or self._store.setting(CAMERA_SETTING)

    @property
    def picture(self) -> Picture | None:
        """The newest frame at its full size."""
        frame = self.feed.frame if self.feed else None
        return frame.picture if frame else None

    @property
    def trouble(self) -> Refusal | None:
        trouble = self.feed.trouble if self.feed else self._refusal
        if trouble and isinstance(self.source, Pushed) and self.source is not self._lent:
            return Refusal("The phone's camera is off.", "Wake the phone, or tap Check and then Live camera on it.")
        return trouble

    @property
    def is_live(self) -> bool:
        feed = self.feed
        return bool(feed and feed.frame and not feed.ended and not isinstance(feed.source, Photo))

    @property
    def is_wanted(self) -> bool:
        return bool(self._looking)

    @property
    def has_a_phone(self) -> bool:
        return self._lent is not None

    def is_only_for(self, user: object) -> bool:
        return list(self._looking) == [user]

    def offer(self, source: Source, *, lasting: bool = False) -> None:
        """From any thread: whoever is looking gets this next. A `lasting` one serves later users too."""
        self._offered = source if self._looking else None
        self._lent = source if lasting else self._lent

    def withdraw(self, source: Source) -> None:
        """Whoever is looking through it stays with it, because a phone that was locked will be back."""
        self._lent = None if self._lent is source else self._lent

    def use(self, user: object, *, looking: bool = True) -> None:
        """While no user is looking, the camera is let go. A photo or a held picture stays for their return."""
        first = not self._looking
        self._looking[user] = looking
        offered, self._offered = self._offered, None
        if first:
            self.restart()
        elif offered and offered is not self.source:
            self.show(offered)
        elif not any(self._looking.values()):
            if self.feed and not self.feed.ended:
                self._switch_off()
        elif self.feed is None and self.source:
            self.show(self.source)

    def leave(self, user: object) -> None:
        self._looking.pop(user, None)
        if not self._looking:
            self._switch_off()
            self.source = None

    def restart(self) -> None:
        """Start, or start again, the camera that was named or is remembered."""
        try:
            self.show(self._lent or (parse_source(named) if (named := self.named) else Device()))
        except Refusal as refusal:
            self._switch_off()
            self.source, self._refusal = None, refusal

    def show(self, source: Source) -> None:
        self._switch_off()
        self.source, self._refusal = source, None
        self.feed = Feed(source).start()

    def choose(self, named: str) -> None:
        """Use this from now on. A device is remembered by its name, and a stream without its password."""
        source = parse_source(named)
        self._named, self._lent = named, None
        self.restart()
        if isinstance(source, Device | Stream):
            with suppress(Refusal):  # A full disk must not keep the camera off.
                self._store.set_setting(CAMERA_SETTING, _as_remembered(source))

    def hold_or_go_on(self) -> None:
        if self.feed and self.is_live:
            self.feed.hold()
        elif self.feed and self.feed.ended:
            self.show(self.feed.source)

    def _switch_off(self) -> None:
        if self.feed:
            self.feed.stop()
        self.feed = None


def _as_remembered(source: Source) -> str:
    if isinstance(source, Device) and isinstance(source.wanted, int):
        with suppress(Refusal):
            return source.find().name
        return str(source.wanted)
    return source.label
