"""What a terminal with 256 colours is sent."""

import pytest
from rich.color import Color, ColorSystem

from companion.game import Rules
from tests.screens import running


def as_sent(colour):
    return colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


@pytest.mark.parametrize("light", ["off", "on"])
async def test_backgrounds_stay_apart_and_every_colour_stays_near_its_own(store, monkeypatch, light):
    async def backgrounds(system):
        monkeypatch.setattr("textual.constants.COLOR_SYSTEM", system)
        async with running(store) as pilot:
            strips = pilot.app.screen._compositor.render_strips()
            await pilot.press("f")
            await pilot.pause()
            strips += pilot.app.screen._compositor.render_strips()
            theme = pilot.app.current_theme
            return [part.style.bgcolor for strip in strips for part in strip for _ in part.text], theme

    store.set_preference("light", light)
    store.start_game(["Ada", "Bo"], Rules())
    (meant, theme), (sent, _) = await backgrounds("truecolor"), await backgrounds("256")
    shown = {one.triplet: as_sent(other) for one, other in zip(meant, sent, strict=True)}
    assert max(abs(a - b) for one, other in shown.items() for a, b in zip(one, other, strict=True)) <= 48
    background, surface = (shown[Color.parse(name).triplet] for name in (theme.background, theme.surface))
    assert background != surface
    assert len(set(background)) == len(set(surface)) == 1
