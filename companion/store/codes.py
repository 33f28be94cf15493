"""The codes that let phones in. Each is a file of its own, so no backup or export can bring back a revoked one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from companion.store.trouble import cannot_use

_SECRET_BYTES = 16


class Codes:
    """A code is a secret that stands for one game's id."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "phones"

    def game_of(self, secret: str) -> str | None:
        """It reads the disk each time, so a code that was revoked anywhere stops working at once."""
        with self._refusals(), suppress(FileNotFoundError):
            held, game = _read(self.folder / _file_name(secret))
            return game if held == secret else None
        return None

    def of(self, game: str) -> str:
        """The game's code, which is made if it has none."""
        with self._refusals():
            for path in sorted(self.folder.glob("*.code")):
                secret, id = _read(path)
                if id == game and path.name == _file_name(secret):
                    return secret
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        self.keep(_file_name(secret), f"{secret} {game}".encode())
        return secret

    def revoke(self) -> int:
        """Returns how many there were."""
        with self._refusals():
            paths = list(self.folder.glob("*.code"))
            for path in paths:
                path.unlink(missing_ok=True)
        return len(paths)

    def keep(self, name: str, content: bytes) -> None:
        """Write a file whole, for this user's eyes only."""
        with self._refusals():
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            part = self.folder / f"{secrets.token_hex(8)}.part"
            with open(part, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(content)
            part.replace(self.folder / name)

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_use(self.folder, error) from error


def _file_name(secret: str) -> str:
    """Messages quote the names of files, and the time that a look-up takes must give nothing away."""
    return f"{sha256(secret.encode(errors='replace')).hexdigest()[:32]}.code"


def _read(path: Path) -> tuple[str, str]:
    secret, _, game = path.read_text("utf-8", "replace").partition(" ")
    return secret, game
