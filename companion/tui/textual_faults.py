"""Two ways in which Textual itself would end the app, and has no setting or hook to prevent."""

import sys
from codecs import getincrementaldecoder
from functools import partial

from textual import content

_divide_line = vars(content)["divide_line"]


def mend() -> None:
    # In a narrow window, some widget is left with no columns at all to wrap its text in.
    vars(content)["divide_line"] = lambda text, width, fold=True: _divide_line(text, max(width, 1), fold)
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # A Latin-1 terminal sends an é as a byte that is not UTF-8.
        vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(getincrementaldecoder(name), "replace")
