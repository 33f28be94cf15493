"""One player's own page: their games, their form and their bests."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from companion.game.looks import Look
from companion.game.players import telling_word
from companion.game.records import Record
from companion.store import HEAD_TO_HEAD, KnownPlayer, head_to_head
from companion.tui.screens import Page
from companion.tui.theme import ink
from companion.tui.widgets.animals import ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.big_text import big_letters
from companion.tui.widgets.blocks import beside, centred, inked
from companion.tui.widgets.controls import Rows


class _Portrait(Widget):
    DEFAULT_CSS = "_Portrait { height: 1fr; min-height: 7; max-height: 12; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, name: str, word: str, look: Look) -> None:
        super().__init__()
        self._called, self._word, self._look = name, word, look

    def render(self) -> Content:
        width, height = self.size
        scale, colour = 1 + (height >= 12), ink(self._look.colour)
        room = max(width - scale * ANIMAL_WIDTH - 6, 4)
        plain = [Content.styled(self._called, f"bold {colour}").truncate(room, ellipsis=True)]
        whole, word = (big_letters(text, room, height - 1, scale + 1) for text in (self._called, self._word))
        name = inked(whole or word, colour) or plain
        return centred(beside(inked(animal_picture(self._look.animal, scale), colour), name, gap=4), width, height)


class PlayerPage(Page[None]):
    DEFAULT_CSS = "PlayerPage Static { text-align: center; margin-bottom: 1; }"
    HELP = "Only finished games count. Head to head counts who was placed higher in the games that two players shared."

    def __init__(self, player: KnownPlayer, look: Look, records: dict[KnownPlayer, Record]) -> None:
        super().__init__()
        self.HEADING = player.name
        self._player, self._look, self._records = player, look, records
        self._rivals: Rows[None] = Rows(*HEAD_TO_HEAD.values())

    def body(self) -> ComposeResult:
        record = self._records[self._player]
        name = self._player.name
        yield _Portrait(name, telling_word(name, [player.name for player in self._records]), self._look)
        yield Static(Content.styled(record.in_words, "bold"))
        if record.form:
            yield Static(_form(record))
        if record.bests:
            yield Static(Content.assemble(("Bests   ", "$text-muted"), " · ".join(record.bests)))
        yield self._rivals

    def on_mount(self) -> None:
        self._rivals.show_cursor, self._rivals.border_title = False, "Head to head"
        self._rivals.fill((None, row) for row in head_to_head(self._records, self._player))


def _form(record: Record) -> Content:
    games = "".join("  🏆" if game.won else "   ·" for game in record.form)
    deals = "".join(f"{game.deals_won:>4}" for game in record.form)
    return Content.assemble(("Latest games", "$text-muted"), games, ("\nDeals won   ", "$text-muted"), deals)
