"""How the family likes the board. The choices are kept with the games."""

from dataclasses import asdict, dataclass

from companion.store import Store


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    motion: bool = True
    light: bool = False
    """The light theme."""
    chances: bool = False
    """Each player's chance of winning, on the board."""
    ask_first: bool = False
    """Whether a win that the camera sees waits for a key."""
    hints: bool = True
    """Whether the camera points out slips."""

    @classmethod
    def kept_in(cls, store: Store) -> "Preferences":
        chosen = store.preferences()
        return cls(**{name: chosen[name] == "on" for name in asdict(cls()) if name in chosen})
