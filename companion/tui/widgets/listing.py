"""A list to choose from."""

from textual.widgets import OptionList


class Listing(OptionList):
    """OptionList's own paging raises KeyError while the list has no room to be drawn in."""

    def action_page_up(self) -> None:
        self._page(-1)

    def action_page_down(self) -> None:
        self._page(1)

    def _page(self, direction: int) -> None:
        self.highlighted = (self.highlighted or 0) + direction * max(self.size.height // 2, 1)
