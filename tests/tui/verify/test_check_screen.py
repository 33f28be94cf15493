import gc
import random

import cv2
import pytest
from textual import events
from textual.widget import Widget

from benchmarks.webcam import Mode, Webcam
from companion.camera import devices
from companion.game import Doubt, Face, Rules, judge
from companion.game.events import Checked, SizeSet
from companion.tui.verify.screen import VerifyScreen
from companion.tui.widgets.tableau import judged
from companion.vision.teaching.shelf import load_deck
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph

GOOD, ONE_WRONG = "A 2 3 4 5", "A 2 8 4 5"
COMPLETE, NOT_YET, CANT_TELL = "✓ Complete", "✗ Not yet", "? Can't tell"


async def test_a_fault_is_named_and_enter_records_the_win_only_once_it_is_mended(checking, picture, home):
    with Webcam(picture(""), rate=10) as webcam:
        async with checking(webcam.url) as table:
            await table.until(CANT_TELL)
            assert "tilt the lid" in table.text
            webcam.show(picture(ONE_WRONG))
            await table.until("Slot 3 has an 8, and needs the 3.")
            assert NOT_YET in table.text
            assert "Discard it, fill slot 3 face down" in table.text
            assert "▀" * 20 in table.text
            await table.press("enter")
            assert not table.deals
            webcam.show(picture(GOOD))
            await table.until(COMPLETE)
            webcam.show(picture(""))
            await table.until(lambda: not table.app.screen._check.outlook.newest.cards)
            await table.press("enter")
            await table.until(lambda: table.deals and not webcam.viewers)
            assert [deal.checked for deal in table.deals] == [Checked.CAMERA]
            assert table.app.table.last_reading == tuple(map(Face, "12345"))
    assert {file.suffix for file in home.rglob("*") if file.is_file() and file.stat().st_size} == {".sqlite3"}, (
        "no frame is stored"
    )


@pytest.mark.parametrize("by", ["key", "click"])
async def test_a_slot_can_be_corrected(checking, photo, by):
    async with checking(photo(ONE_WRONG)) as table:
        await table.until(NOT_YET)
        if by == "key":
            await table.press("2", "right", "j")
        else:
            await table.click("─3─")
            await table.until("What is in slot 3?")
            await table.click("Jack")
        await table.until(COMPLETE)
        assert "✎" in table.text
        await table.press("enter")
        await table.until(lambda: table.deals)
        assert table.deals[0].checked is Checked.CORRECTED


async def test_a_correction_can_be_cancelled_or_taken_back(checking, photo):
    async with checking(photo(GOOD)) as table:
        await table.until(COMPLETE)
        await table.press("4", "escape", "9", "4", "q")
        await table.until("Slot 4 has a queen")
        await table.press("u")
        await table.until(COMPLETE)


@pytest.mark.slow
async def test_the_footer_follows_what_applies_takes_clicks_and_leaves_nothing_behind(checking, photo):
    def widgets():
        gc.collect()
        return sum(isinstance(thing, Widget) for thing in gc.get_objects())

    async with checking(photo(GOOD)) as table:
        await table.until("Record 1-0 Correct")
        before = widgets()
        for _ in range(3):
            await table.click("1-0 Correct")
            await table.until("esc Cancel")
            await table.press("9")
            await table.until("a Accept t Type")
            await table.press("u")
        assert widgets() <= before


async def test_enter_is_not_offered_while_a_slot_is_being_corrected(checking, photo):
    async with checking(photo(GOOD)) as table:
        await table.until("enter Record")
        await table.press("3")
        await table.until(lambda: "What is in slot 3?" in table.text and "enter Record" not in table.text)


async def test_one_key_adds_a_correction_to_the_deck(checking, photo, store):
    async with checking(photo(ONE_WRONG)) as table:
        await table.until(NOT_YET)
        await table.press("l", "3", "3")
        assert load_deck("standard", store.decks_folder) is None
        await table.press("l")
        await table.until("learned 1 card")
        assert [card.face for card in load_deck("standard", store.decks_folder).cards] == [Face.THREE]


async def test_taking_back_a_correction_forgets_what_it_taught(checking, photo, store):
    async with checking(photo(ONE_WRONG)) as table:
        await table.until(NOT_YET)
        await table.press("3", "3", "l")
        await table.until("learned 1 card")
        await table.press("u")
        assert load_deck("standard", store.decks_folder) is None
        await table.until(NOT_YET)


@pytest.mark.parametrize(
    ("cards", "sign", "checked"), [(ONE_WRONG, NOT_YET, "corrected"), ("", CANT_TELL, "unchecked")]
)
async def test_the_win_can_be_accepted_anyway(checking, photo, cards, sign, checked):
    async with checking(photo(cards)) as table:
        await table.until(sign)
        await table.press("a")
        await table.until(lambda: table.deals)
        assert table.deals[0].checked == checked


async def test_a_held_picture_lets_the_camera_go_and_keeps_the_verdict(checking, picture):
    with Webcam(picture(GOOD), rate=10) as webcam:
        async with checking(webcam.url) as table:
            await table.until(COMPLETE)
            await table.press("space")
            await table.until(lambda: not webcam.viewers and "Go on" in table.text)
            assert COMPLETE in table.text
            webcam.show(picture(ONE_WRONG))
            await table.press("space")
            await table.until(NOT_YET)


@pytest.mark.slow
async def test_the_camera_is_off_while_cards_are_typed_and_complete_outlasts_its_loss(checking, picture):
    with Webcam(picture(GOOD), rate=10) as webcam:
        async with checking(webcam.url) as table:
            await table.until(COMPLETE)
            await table.press("t")
            await table.until(lambda: not webcam.viewers)
            await table.press("escape")
            await table.until(lambda: table.app.table.camera.is_live and COMPLETE in table.text)
            webcam.mode = Mode.DROPPED
            await table.until(lambda: "Camera disconnected" in table.text and COMPLETE in table.text)
            webcam.show(picture(ONE_WRONG))
            webcam.mode = Mode.NORMAL
            await table.click("Retry")
            await table.until(NOT_YET)
            webcam.mode = Mode.DROPPED
            await table.until("No picture")
            await table.press("enter")
            assert not table.deals


async def test_a_size_changed_elsewhere_is_checked_against(checking, photo, store):
    async with checking(photo(GOOD)) as table:
        await table.until(COMPLETE)
        table.app.table.record(SizeSet(table.app.table.standings.seats[0].id, 3))
        await table.until(lambda: "3 cards" in table.text and CANT_TELL in table.text)


@pytest.mark.parametrize("live", [False, pytest.param(True, marks=pytest.mark.slow)])
async def test_one_of_several_tableaux_is_picked(checking, tmp_path, live):
    laid = [*tableau(GOOD), *tableau(ONE_WRONG, at=(0, 260))]
    both = photograph(laid, shot=Shot(frame=(960, 720))).picture
    cv2.imwrite(str(tmp_path / "both.jpg"), both)
    with Webcam(both, rate=10) as webcam:
        async with checking(webcam.url if live else tmp_path / "both.jpg") as table:
            await table.until("Which one is Ada [/x]'s?")
            await table.press("enter", "2")
            await table.until(lambda: COMPLETE in table.text or NOT_YET in table.text)
            first = COMPLETE in table.text
            await table.press("tab")
            await table.until(NOT_YET if first else COMPLETE)
            assert not table.deals


async def test_each_verdict_sounds_and_a_guess_is_never_drawn(checking, photo, monkeypatch):
    heard = []
    monkeypatch.setattr(VerifyScreen, "play", lambda screen, sound: heard.append(sound))
    async with checking(photo(ONE_WRONG)) as table:
        await table.until(NOT_YET)
        await table.press("3", "3")
        await table.until(COMPLETE)
        assert "🦊 Ada" in table.text
    assert heard == ["not-yet", "complete"]
    assert judged(judge([Doubt("Unread.", Face.EIGHT)], Rules()))[0].face is None


class TestWithNoCamera:
    async def test_the_cards_can_be_typed(self, checking):
        async with checking() as table:
            await table.until("No camera was found.")
            await table.click("Type the cards")
            await table.press(*"1,2,3,4,5", "enter")
            await table.until(lambda: table.deals)
            assert table.deals[0].checked is Checked.TYPED

    @pytest.mark.slow
    async def test_a_photo_can_be_picked_and_a_bad_one_is_explained(self, checking, photo, tmp_path):
        photo(GOOD, "[b]good.jpg")
        (tmp_path / "empty.png").touch()
        async with checking() as table:
            await table.press("p", *"emp", "enter")
            await table.until("Nothing to show")
            await table.press("p", *"GOO", "enter")
            await table.until(COMPLETE)
            assert "[b]good.jpg" in table.text

    @pytest.mark.parametrize("way", ["pasted", "pasted into the picker", "typed by the terminal"])
    async def test_a_photo_can_be_dragged_in(self, checking, photo, way):
        dragged = f"'{photo(GOOD, 'a  quaint table.jpg')}' "
        async with checking() as table:
            if way == "pasted into the picker":
                await table.press("p")
            if way == "typed by the terminal":
                for sign in dragged:
                    table.app.post_message(events.Key("space" if sign == " " else sign, sign))
            else:
                table.app.post_message(events.Paste(dragged))
            await table.until(COMPLETE)
            assert not table.deals


class TestCameraPicker:
    async def test_a_camera_is_remembered_by_name(self, checking, store, monkeypatch):
        monkeypatch.setattr(devices.Device, "pictures", lambda device, stopping: iter(()))
        monkeypatch.setattr(devices, "_enumerate", lambda backend: [(0, "Lid", None), (4, "Desk [/x]", None)])
        async with checking() as table:
            await table.press("c", "2")
            await table.until("Desk [/x]")
        assert store.setting("camera") == "Desk [/x]"

    @pytest.mark.slow
    async def test_a_password_is_never_shown_or_saved_and_is_asked_for_next_time(self, checking, picture, home):
        with Webcam(picture(GOOD), rate=10, login="me:hunter2") as webcam:
            async with checking() as table:
                await table.press("c", "1")
                table.app.post_message(events.Paste(webcam.url))
                await table.until("me:•••••••@127.0.0.1")
                await table.press("enter")
                await table.until(COMPLETE)
                assert "me:***@" in table.text
            assert not any(b"hunter2" in file.read_bytes() for file in home.rglob("*") if file.is_file())
            async with checking() as table:
                await table.until("Camera not allowed")
                await table.press("c", "enter", *"hunter2")
                assert "hunter2" not in table.text
                await table.press("enter")
                await table.until(COMPLETE)


@pytest.mark.slow
async def test_a_toddler_breaks_nothing(checking, picture, photo, store):
    chance = random.Random(1)
    photo(GOOD)
    keys = [*"1234567890cfjlprtuw?-", "space", "enter", "escape", "escape", "escape", "left", "up", "tab", "backspace"]
    seat = store.open_game().standings.seats[0]
    with Webcam(picture(ONE_WRONG), rate=5) as webcam:
        async with checking(webcam.url) as table:
            app = table.app
            for _ in range(40):
                if not any(isinstance(screen, VerifyScreen) for screen in app.screen_stack):
                    await app.push_screen(VerifyScreen(app.table, seat))
                deed = chance.random()
                if deed < 0.1:
                    await table.pilot.resize_terminal(chance.randint(1, 140), chance.randint(1, 45))
                elif deed < 0.3:
                    await table.pilot.click(
                        offset=(chance.randrange(app.size.width), chance.randrange(app.size.height))
                    )
                else:
                    await table.press(chance.choice(keys))
                if not app.is_running:  # The footer's "Quit" was clicked.
                    break
    assert not app.return_code
    assert not store.is_damaged()
