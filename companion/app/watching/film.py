"""Watching without a board: a camera as it runs, or a video as fast as it can be read."""

import time
from collections.abc import Generator, Iterator
from dataclasses import replace

from companion.app.table import POLL_SECONDS, Table
from companion.app.watching.news import News, Topic
from companion.app.watching.photo import Marks, whose_is_which
from companion.app.watching.scorer import Scorer
from companion.camera import Feed, Frame, Photo, Picture, Source, Trouble, Video, load_picture
from companion.vision import open_deck
from companion.vision.whole_table import TableWatcher

FRAMES_A_SECOND = 5
_PHOTO_SECONDS = 5
_UNSEATED_SECONDS = 5.0


def keep_score(table: Table, source: Source, marks: Marks, *, hints: bool = True) -> Generator[News, None, None]:
    """Records the game's deals until it or the video is over. Ctrl+c ends it quietly."""
    scorer = Scorer(table)
    scorer.gives_hints = hints
    game = table.require_game()
    watcher = TableWatcher(open_deck(game.standings.deck_name, table.store.decks_folder))
    given: Marks | None = marks
    polled_at, seated_at, ever_seated = time.monotonic(), 0.0, bool(marks)
    try:
        for at, picture in frames_of(source):
            if isinstance(picture, Trouble):
                yield News(Topic.CAMERA, at, str(picture))
                continue
            if time.monotonic() - polled_at >= POLL_SECONDS:
                polled_at = time.monotonic()
                table.poll()
            party = replace(scorer.party(), marks=given)
            if scorer.done or table.require_game().id != game.id:
                break
            sight, given = watcher.see(picture, at, party), None
            ever_seated |= any(seat.sure for seat in sight.seats.values())
            seated_at = seated_at if sight.unseated else at
            if not ever_seated and at - seated_at > _UNSEATED_SECONDS:
                raise whose_is_which()
            yield from scorer.see(sight, at)
    except KeyboardInterrupt:
        pass
    yield from scorer.finish()


def frames_of(source: Source) -> Iterator[tuple[float, Picture | Trouble]]:
    """With the seconds since the first. Trouble that may pass comes once, in place of a picture."""
    if isinstance(source, Video):
        yield from source.frames(FRAMES_A_SECOND)
    elif isinstance(source, Photo):
        picture = load_picture(source.path)
        yield from ((tick / FRAMES_A_SECOND, picture) for tick in range(_PHOTO_SECONDS * FRAMES_A_SECOND))
    else:
        with Feed(source) as feed:
            feed.slow_to(1 / FRAMES_A_SECOND)
            yield from _live_frames(feed)


def _live_frames(feed: Feed) -> Iterator[tuple[float, Picture | Trouble]]:
    frame: Frame | None = None
    first: float | None = None
    told = False
    while True:
        due = time.monotonic() + 0.9 / FRAMES_A_SECOND
        if fresh := feed.frame_after(frame, 1 / FRAMES_A_SECOND):
            frame, first, told = fresh, first or fresh.time, False
            yield frame.time - first, frame.picture
        elif trouble := feed.trouble:
            if first is None or not trouble.may_pass:
                raise trouble
            if not told:
                told = True
                yield time.monotonic() - first, trouble
        elif feed.ended:
            return
        time.sleep(max(due - time.monotonic(), 0))
