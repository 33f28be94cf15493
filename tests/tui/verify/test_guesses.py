import cv2
import pytest

from companion.game import Face
from companion.game.events import DeckChosen
from companion.vision.teaching.shelf import load_deck
from tests.vision.numbers.styles import Style, photo


@pytest.fixture
def bare_six(tmp_path):
    """Number cards, the last of which could be a 6 or a 9."""

    def save(width):
        file = tmp_path / "table.png"
        cv2.imwrite(str(file), photo("1 2 3 4 6", Style(index=False, mark=""), frame=(width, width // 2)))
        return file

    return save


@pytest.mark.slow
async def test_one_key_switches_the_deck_and_another_confirms_a_guess_and_teaches_it(checking, bare_six, store):
    async with checking(bare_six(800)) as table:
        await table.until("d Switch to the regal deck")
        await table.press("d")
        assert table.deals == [DeckChosen("regal")]
        await table.until("Is slot 5 a 6? y Yes, learn it 5 No")
        await table.press("y")
        await table.until("learned 1 card")
        await table.until("Slot 5 has a 6, and needs the 5.")
        assert [card.face for card in load_deck("regal", store.decks_folder).cards] == [Face.SIX]
        await table.press("u")
        assert load_deck("regal", store.decks_folder) is None
        await table.until("Is slot 5 a 6?")


@pytest.mark.slow
async def test_a_guess_too_small_to_learn_is_confirmed_all_the_same(checking, bare_six, store):
    async with checking(bare_six(360)) as table:
        await table.until("Switch to the regal deck")
        await table.press("d")
        await table.until("Is slot 5 a")
        await table.click("Yes, learn it")
        await table.until("was not learned")
        await table.until("Not yet")
        assert load_deck("regal", store.decks_folder) is None
