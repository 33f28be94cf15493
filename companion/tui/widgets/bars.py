"""The top and the bottom line of every screen."""

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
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


class KeyBar(Widget):
    """The keys that apply just now.

    Textual's Footer builds a widget for each key at every change, which keeps the next key waiting.
    """

    DEFAULT_CSS = (
        "KeyBar { dock: bottom; height: 1; background: $footer-background; text-wrap: nowrap; text-overflow: clip; }"
    )
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def render(self) -> Content:
        offers: dict[str, Content] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled and binding.action not in offers:
                key = (f" {self.app.get_key_display(binding)} ", "bold $footer-key-foreground")
                offer = Content.assemble(key, f"{binding.description} ")
                offers[binding.action] = offer.stylize(Style.from_meta({"key": binding.key}))
        # What does not fit is left out whole, from the right. Help stays, since it lists the rest.
        for action in reversed([action for action in offers if action != "help"]):
            if sum(offer.cell_length for offer in offers.values()) > self.size.width + 1:
                del offers[action]
        return Content().join(offers.values())

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def key_offers(*offers: tuple[str, str, str]) -> Content:
    """Keys offered where they matter. Each has what it does, and the screen's action, which a click runs too."""
    return Content("   ").join(
        Content.assemble((key, "bold $accent"), " ", (does, Style.from_meta({"@click": f"screen.{action}"})))
        for key, does, action in offers
    )
