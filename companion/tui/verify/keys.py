"""Keys offered in the place where they matter, as the footer has no room for them all."""

from textual.content import Content
from textual.style import Style


def key_offers(*offers: tuple[str, str, str]) -> Content:
    """Each offer is a key, what it does, and the screen's action, which a click on the words runs too."""
    return Content("   ").join(
        Content.assemble((key, "bold $accent"), " ", (does, Style.from_meta({"@click": f"screen.{action}"})))
        for key, does, action in offers
    )
