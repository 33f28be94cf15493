"""Putting pictures together that are made of lines of text."""

from collections.abc import Iterable

from textual.content import Content

Block = list[Content]
"""Lines of one width."""


def inked(lines: Iterable[str], style: str) -> Block:
    return [Content.styled(line, style) for line in lines]


def beside(*blocks: Block, gap: int) -> Block:
    tall = max(map(len, blocks))
    return [Content(" " * gap).join(parts) for parts in zip(*(_padded(block, tall) for block in blocks), strict=True)]


def stacked(*blocks: Block) -> Block:
    lines = [line for block in blocks for line in block]
    width = max(line.cell_length for line in lines)
    return [line.pad_right(width - line.cell_length) for line in (_indented(line, width) for line in lines)]


def centred(lines: Block, width: int, height: int) -> Content:
    return Content("\n").join([*[Content()] * ((height - len(lines) + 1) // 2), *(_indented(x, width) for x in lines)])


def _indented(line: Content, width: int) -> Content:
    """Unlike Content.center, this counts the spaces at the end of a line."""
    return line.pad_left(max((width - line.cell_length) // 2, 0))


def _padded(block: Block, height: int) -> Block:
    blank, above = Content(" " * block[0].cell_length), (height - len(block) + 1) // 2
    return [*[blank] * above, *block, *[blank] * (height - len(block) - above)]
