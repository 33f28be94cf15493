"""One theme: a dark card table. Screens use only its variables."""

from textual.theme import Theme

SEAT_COLOURS = ("#ffc857", "#6ec6ff", "#ff8fa3", "#8be28b", "#c9a7ff", "#ffa060", "#5fe0d0", "#e6e28c")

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
    },
)


def seat_colour(index: int) -> str:
    return SEAT_COLOURS[index % len(SEAT_COLOURS)]
