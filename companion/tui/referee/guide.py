"""How to play, on the screen and saved for printing."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from companion.game import Refusal
from companion.game.cards import ROW_LENGTH
from companion.referee import Guide, Situation, for_file, how_to_play
from companion.store import write_export
from companion.tui.dialogs import Ask
from companion.tui.referee.pane import Pane, slot_pictures
from companion.tui.widgets.tableau import TableauView


class GuideView(VerticalScroll):
    DEFAULT_CSS = """
    GuideView { height: 1fr; padding: 0 1 0 2; border: round $border-blurred; border-title-color: $foreground;
        border-title-style: bold; border-subtitle-color: $text-muted; }
    GuideView:focus { border: round $primary; }
    GuideView Horizontal { height: auto; margin-top: 1; }
    GuideView Static { width: 1fr; padding-right: 1; }
    GuideView TableauView { width: 36; max-width: 50%; height: 3; }
    GuideView TableauView.-two-rows { height: 6; }
    """

    _page: Guide | None = None

    def show(self, situation: Situation) -> None:
        if (page := how_to_play(situation)) != self._page:
            self._page = page
            self.border_title, self.border_subtitle = Content(page.title), Content(page.subtitle)
            self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        for part in self._page.parts if self._page else ():
            with Horizontal():
                yield Static(Content.assemble((part.heading, "bold $accent"), "\n", part.text))
                if part.picture:
                    view = TableauView(slot_pictures(part.picture, mark=""))
                    yield view.set_class(len(part.picture.cards) > ROW_LENGTH, "-two-rows")


class GuidePane(Pane):
    TITLE = "How to play"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "save", "Save for printing", tooltip="Save this page as a file that prints on one sheet")
    ]

    def compose(self) -> ComposeResult:
        yield GuideView()

    def take_focus(self) -> None:
        self.screen.set_focus(self.query_one(GuideView))

    def show_game(self) -> None:
        with self.refusals():
            self.query_one(GuideView).show(self.situation)

    def action_save(self) -> None:
        text = "Open the file in a browser to print it. A name that ends in .txt gives plain text."
        self.app.push_screen(Ask("Save the guide", text, str(Path("~", "how-to-play-garbage.html")), self._save))

    def _save(self, typed: str) -> None:
        try:
            path = Path(typed.strip().strip("\"'")).expanduser().absolute()
        except RuntimeError:
            raise Refusal("That home folder does not exist.", "Type the whole path.") from None
        write_export(for_file(how_to_play(self.situation), path), path)
        self.tell(f"Saved {path}")
