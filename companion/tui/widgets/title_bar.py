"""The top line of every screen."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class TitleBar(Widget):
    DEFAULT_CSS = "TitleBar { dock: top; height: 1; background: $surface; text-wrap: nowrap; }"

    heading = reactive("")
    detail = reactive("")
    """Shown at the right, in whatever room the heading leaves."""

    def __init__(self, heading: str = "", detail: str = "") -> None:
        super().__init__()
        self.set_reactive(TitleBar.heading, heading)
        self.set_reactive(TitleBar.detail, detail)

    def render(self) -> Content:
        left = Content.assemble((" GARBAGE ", "bold $background on $primary"), " ", (self.heading, "bold"))
        left = left.truncate(self.size.width, ellipsis=True)
        room = self.size.width - left.cell_length - 3
        if room < 8:
            return left
        return left + "  " + Content.styled(self.detail, "$text-muted").right(room)
