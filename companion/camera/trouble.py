"""What can go wrong with a camera."""

from enum import StrEnum

from companion.game import Refusal


class Fault(StrEnum):
    MISSING = "missing"
    BUSY = "busy"
    FORBIDDEN = "forbidden"
    BLACK = "black"
    FROZEN = "frozen"
    UNPLUGGED = "unplugged"
    UNREADABLE = "unreadable"

    @property
    def headline(self) -> str:
        return _HEADLINES[self]


class Trouble(Refusal):
    """Why there is no picture. It never holds a password."""

    def __init__(self, fault: Fault, problem: str, next_step: str, *, may_pass: bool = True) -> None:
        super().__init__(problem, next_step)
        self.fault = fault
        self.may_pass = may_pass
        """Whether trying again unasked can help."""


def black(label: str) -> Trouble:
    return Trouble(
        Fault.BLACK, f"The picture from {label} is black.", "Open the lens cover or shutter, or turn on a light."
    )


def frozen(label: str) -> Trouble:
    return Trouble(
        Fault.FROZEN,
        f"The picture from {label} has frozen.",
        "Wake the phone and check its Wi-Fi, or unplug the camera and plug it in again.",
    )


def unplugged(label: str) -> Trouble:
    return Trouble(
        Fault.UNPLUGGED,
        f"The connection to {label} was lost.",
        "Plug the camera back in, or start the stream again.",
    )


_HEADLINES = {
    Fault.MISSING: "No camera",
    Fault.BUSY: "Camera busy",
    Fault.FORBIDDEN: "Camera not allowed",
    Fault.BLACK: "Black picture",
    Fault.FROZEN: "Picture frozen",
    Fault.UNPLUGGED: "Camera disconnected",
    Fault.UNREADABLE: "Nothing to show",
}
