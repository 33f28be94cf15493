"""The footer: the keys that apply just now.

Textual's Footer builds a widget for each key at every change, which keeps the next key waiting, and never frees them.
"""

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget


class KeyBar(Widget):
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
        return Content().join(offers.values())

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
