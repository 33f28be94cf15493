"""The codes that let phones in. Each is a file of its own, so no backup or export can bring back a revoked one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.store.trouble import cannot_use

_SECRET_BYTES = 16


class Codes:
    """A code is a secret that stands for one game's id."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "phones"

    def all(self) -> dict[str, str]:
        """By secret, the game."""
        with self._refusals():
            held = (path.read_text("utf-8", "replace").partition(" ") for path in sorted(self.folder.glob("*.code")))
            return {secret: game for secret, _, game in held if secret.isascii() and len(secret) > _SECRET_BYTES}

    def of(self, game: str) -> str:
        """The game's code, which is made if it has none."""
        if secret := next((secret for secret, id in self.all().items() if id == game), None):
            return secret
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        # Its name says nothing, because messages quote the names of files.
        self.keep(f"{secrets.token_hex(8)}.code", f"{secret} {game}".encode())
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
