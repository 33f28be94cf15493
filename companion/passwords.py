"""Passwords in stream addresses."""

import re
from urllib.parse import quote

HIDDEN = "***"

# Up to the last @, because people paste passwords with @, / or # in them unescaped. The scheme may be mistyped.
_BEFORE_HOST = re.compile(r"""^[\s"']*(?:[a-z][\w+.-]*:?/+)?+[^:/]*:(?P<secret>.+)@""", re.IGNORECASE | re.DOTALL)
_STILL_BEING_TYPED = re.compile(r"^\s*[a-z][\w+.-]*://[^:/@\[]*:(?!\d{0,5}(?:[/?]|$))(?P<secret>[^@]+)$", re.IGNORECASE)
_IN_QUERY = re.compile(r"(?:pass(?:word|wd|phrase)?|pwd?|pas|token|key|secret|auth)=(?P<secret>[^&]+)", re.IGNORECASE)


def _secrets(address: str) -> list[tuple[int, int]]:
    login = _BEFORE_HOST.match(address) or _STILL_BEING_TYPED.match(address)
    found = [login] if login else []
    found += _IN_QUERY.finditer(address, login.end() if login else 0)
    return [match.span("secret") for match in found]


def without_passwords(address: str) -> str:
    """The address as it may be shown, logged or stored."""
    for start, end in reversed(_secrets(address)):
        address = address[:start] + HIDDEN + address[end:]
    return address


def dotted(address: str) -> str:
    """The address with a dot for each character of a password, for a field that is being typed in."""
    for start, end in _secrets(address):
        address = address[:start] + "•" * (end - start) + address[end:]
    return address


def lacks_password(address: str) -> bool:
    """Whether this is an address that `without_passwords` has been over."""
    return any(address[start:end] == HIDDEN for start, end in _secrets(address))


def with_password(address: str, password: str) -> str:
    """Put a password back where `without_passwords` took one out."""
    return address.replace(HIDDEN, quote(password, safe=""))


def escape_password(address: str) -> str:
    """Escape the characters of a password that would otherwise be taken for the end of the host."""
    login = _BEFORE_HOST.match(address)
    if login is None or re.match(r"\d+/", login["secret"]):  # A port, then a path with an @ in it.
        return address
    start, end = login.span("secret")
    return address[:start] + quote(login["secret"], safe="%*", errors="replace") + address[end:]


def hide_passwords(message: str) -> str:
    """A message that may quote an address, with that address made safe."""
    return re.sub(r"[a-zA-Z]+:/\S+", lambda address: without_passwords(address[0]), message)
