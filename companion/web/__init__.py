"""The front end for phones: a server, and the page in `static`. It loads aiohttp, so import it late."""

from companion.web.addresses import (
    FIREWALL,
    NO_NETWORK,
    WHAT_TO_CHECK,
    Address,
    addresses,
    prefer_address,
    usual_address,
)
from companion.web.qr import qr_lines
from companion.web.rooms import Guest
from companion.web.server import Server

__all__ = [
    "FIREWALL",
    "NO_NETWORK",
    "WHAT_TO_CHECK",
    "Address",
    "Guest",
    "Server",
    "addresses",
    "prefer_address",
    "qr_lines",
    "usual_address",
]
