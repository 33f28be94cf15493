"""Two themes: a dark card table, and paper for a bright room. Screens use only their variables."""

from textual.content import Content
from textual.theme import Theme

from companion.game.looks import Colour, Look


def _player_colours(*, dark: bool) -> dict[str, str]:
    return {f"player-{colour}": colour.shade(dark=dark) for colour in Colour}


THEME = Theme(
    name="card-table",
    primary="#5fd0b5",
    secondary="#6ec6ff",
    accent="#ffc857",
    success="#6fdc8c",
    warning="#ffc857",
    error="#ff7a85",
    foreground="#eef3ee",
    background="#0d1718",
    surface="#152426",
    panel="#20363a",
    dark=True,
    variables={
        "text-muted": "#a0aeaa",  # The default is relative to the background, which a span of text ignores.
        "footer-background": "#152426",
        "footer-key-foreground": "#ffc857",
        "block-cursor-foreground": "#0d1718",
        "block-cursor-background": "#5fd0b5",
        "block-cursor-blurred-background": "#2c4b50",
        "border-blurred": "#2c4b50",
        "button-focus-text-style": "bold reverse",
        **_player_colours(dark=True),
    },
)

LIGHT_THEME = Theme(
    name="paper",
    primary="#00705f",
    secondary="#005fd7",
    accent="#9a4a00",
    success="#007a2f",
    warning="#8f5f00",
    error="#c4122a",
    foreground="#1c2624",
    background="#f1efe7",
    surface="#ffffff",
    panel="#e2e6df",
    dark=False,
    variables={
        "text-muted": "#56635f",
        "footer-background": "#e2e6df",
        "footer-key-foreground": "#9a4a00",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-background": "#00705f",
        "block-cursor-blurred-background": "#c9d6d0",
        "border-blurred": "#aab7b2",
        "button-focus-text-style": "bold reverse",
        **_player_colours(dark=False),
    },
)


def ink(colour: Colour) -> str:
    """For a style in a text. `Colour.shade` is for where a variable will not do."""
    return f"$player-{colour}"


def name_tag(name: str, look: Look) -> Content:
    """The animal, and the name in its colour."""
    return Content.assemble(f"{look.animal.emoji} ", (name, f"bold {ink(look.colour)}"))
