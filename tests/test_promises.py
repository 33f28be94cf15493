"""What programs may rely on. A name may be added here, and none may ever go."""

from importlib import import_module

import pytest

PROMISED = {
    "companion.cli": "main",
    "companion.game": "Doubt Face Judgement Move Opener Preset Refusal Rules SlotVerdict Tie Verdict WildFinish "
    "judge parse_cards rule_on with_switches",
    "companion.vision": "SeenCard Verification load_picture open_deck read_cards verify",
}


@pytest.mark.parametrize("name", PROMISED)
def test_the_public_names(name):
    package = import_module(name)
    assert sorted(package.__all__) == PROMISED[name].split()
    assert all(callable(getattr(package, public)) for public in package.__all__)
