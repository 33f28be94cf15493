"""A QR code in a terminal's cells."""

import segno

_QUIET_MODULES = 4
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(text: str) -> list[str]:
    """Two modules to a cell, with the margin. Draw them black on white, whatever the terminal's own colours are."""
    rows = [tuple(row) for row in segno.make_qr(text, error="L").matrix_iter(border=_QUIET_MODULES)]
    rows.append((0,) * len(rows))
    return [
        "".join(_HALVES[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
