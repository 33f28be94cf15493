"""The real page in a real browser, at a phone's size. Its origin is insecure, as on a phone, unless a test says."""

import io
import json

import cv2
import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.game.events import Checked
from companion.web import Server
from tests.games import rules_with
from tests.phones import photo, table_photo
from tests.vision.numbers.styles import Style
from tests.vision.numbers.styles import photo as number_cards

expect.set_options(timeout=30_000)

_QUIET_PORT = 18420
"""Below the ports that the system hands out, so that the one above it is free for HTTPS both times."""
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => VOICES;
speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
"""
REMOTE_VOICE = {"name": "remote", "lang": "en-US", "localService": False, "default": True}
LOCAL_VOICE = {"name": "local", "lang": "en-GB", "localService": True}
UNUSABLE = """() => [...document.querySelectorAll("button, input:not([hidden])")].filter((control) => {
    const box = control.getBoundingClientRect();
    const nameless = !(control.getAttribute("aria-label") || control.textContent.trim());
    return box.width && (nameless || Math.min(box.width, box.height) < 43.9 || box.right > innerWidth + 1);
}).map((control) => control.outerHTML)"""


def button(page, name, exact=False):
    return page.get_by_role("button", name=name, exact=exact)


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).first.tap()


def choose_photo(page, jpeg, label="Take a photo"):
    with page.expect_file_chooser() as chooser:
        tap(page, label)
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg})


def check(page, name, jpeg):
    tap(page, "Check", name)
    choose_photo(page, jpeg)


def deals(store):
    return store.open_game().standings.deals


def test_a_double_tap_counts_once_and_shows_on_another_phone(visit, server, game, store):
    page, other = visit(server.url(game)), visit(server.url(game))
    assert page.evaluate("isSecureContext") is False
    button(page, "Bo won", exact=True).dblclick()
    expect(other.get_by_role("listitem").filter(has_text="Bo").get_by_role("img", name="9 cards")).to_be_visible()
    assert len(deals(store)) == 1
    tap(other, "Undo")
    expect(heading(page, "Deal 1")).to_be_visible()


@pytest.mark.slow
def test_last_turns_the_finale_and_a_rematch(visit, server, store):
    page = visit(server.url(store.start_game(["Ada", "Bo", "Cy"], rules_with("kings", start=1))))
    tap(page, "Cy won", "Ada finished too", "Done")
    expect(heading(page, "Ada and Cy share the win!")).to_be_visible()
    tap(page, "Play again")
    expect(heading(page, "Deal 1")).to_be_visible()
    assert store.open_game().number == 2


@pytest.mark.slow
def test_names_and_questions_stay_text(visit, server, store):
    name = '<img src=x onerror="document.title=1">'
    page = visit(server.url(store.start_game([name, "[/b] &amp;"], rules_with())))
    tap(page, f"{name} won")
    expect(heading(page, "Deal 2")).to_be_visible()
    expect(heading(page, "[/b] &amp;")).to_be_visible()
    tap(page, "Referee")
    page.get_by_label("Your question").fill("<b>can I finish with a wild?</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("<b>can I finish with a wild?</b>")).to_be_visible()
    assert page.locator("img, .asked b").count() == 0


@pytest.mark.slow
def test_it_says_when_it_is_out_of_touch_and_finds_a_restarted_laptop(visit, server, game, store, garbage):
    page = visit(server.url(game))
    expect(heading(page, "Deal 1")).to_be_visible()
    server.stop()
    expect(page.get_by_text("Out of touch.")).to_be_visible()
    tap(page, "Ada won")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(heading(page, "Deal 1")).to_be_visible()
    garbage("win", "Bo")
    with Server(store, "127.0.0.1", server.port, name="table.test") as again:
        expect(page.get_by_text("Bo won deal 1.")).to_be_visible()
        expect(page.get_by_text("Out of touch.")).to_be_hidden()
        page.context.set_offline(True)
        expect(page.get_by_text("Out of touch.")).to_be_visible()
        garbage("win", "Bo")
        page.context.set_offline(False)
        expect(heading(page, "Deal 3")).to_be_visible()
        page.goto(again.url(game).partition("#")[0])
        expect(heading(page, "Deal 3")).to_be_visible()
        again.revoke()
        expect(heading(page, "Scan the code to join")).to_be_visible()
        assert "Ada" not in page.content()
        page.goto(again.url(game))
        expect(heading(page, "Deal 3")).to_be_visible()


@pytest.mark.slow
def test_a_tap_is_not_shown_as_saved_until_it_is(visit, server, game):
    page, held = visit(server.url(game)), []
    page.route("**/api/win", lambda route: held.append(route))
    tap(page, "Ada won")
    expect(button(page, "Ada won")).to_have_text("Saving…")
    expect(heading(page, "Deal 1")).to_be_visible()
    held[0].continue_()
    expect(heading(page, "Deal 2")).to_be_visible()


@pytest.mark.slow
def test_a_photo_is_judged_survives_a_reload_and_can_be_corrected(visit, server, game, store):
    page = visit(server.url(game))
    check(page, "Bo", photo("swapped"))
    expect(page.get_by_text("Slot 3 has a 4, and needs the 3.")).to_be_visible()
    page.reload()
    expect(page.locator(".mark.bad")).to_have_count(2)
    page.locator(".mark.bad").filter(has_text="3").tap()
    button(page, "3", exact=True).tap()
    tap(page, "Slot 4: 3, wrong")
    button(page, "4", exact=True).tap()
    tap(page, "Record the win")
    expect(page.get_by_text("Bo won deal 1.")).to_be_visible()
    assert deals(store)[0].checked is Checked.CORRECTED


@pytest.mark.slow
def test_48_megapixels_on_their_side_are_no_trouble_and_a_text_file_is_refused(visit, server, game, store):
    exif = Image.Exif()
    exif[0x0112] = 6
    large = Image.open(io.BytesIO(photo("complete"))).resize((9248, 5202)).transpose(Image.Transpose.ROTATE_90)
    large.save(file := io.BytesIO(), "JPEG", exif=exif)
    page = visit(server.url(game))
    check(page, "Ada", b"not a picture")
    expect(page.get_by_text("cannot open that file")).to_be_visible()
    choose_photo(page, file.getvalue())
    expect(page.locator(".stage image")).to_have_attribute("width", "2312")
    tap(page, "Record the win")
    expect(heading(page, "Deal 2")).to_be_visible()
    assert deals(store)[0].checked is Checked.CAMERA


@pytest.mark.slow
def test_a_deck_is_taught_from_photos(visit, server, store):
    page = visit(server.url(store.start_game(["Ada", "Bo"], rules_with("regal"))))
    tap(page, "Check", "Teach a deck", "Start")
    choose_photo(page, photo("numbers-wild"), "Take the photo")
    expect(page.get_by_text("I see 8 cards, not 10.")).to_be_visible()
    choose_photo(page, photo("numbers-complete"), "New photo")
    tap(page, "Yes, learn")
    for step in ("Wild", "Garbage", "Back"):
        expect(page.locator("[aria-current=step]")).to_have_text(step)
        tap(page, "Skip this step")
    tap(page, "Save the deck")
    expect(page.get_by_text('"Our cards" learned 10 cards')).to_be_visible()
    assert store.open_game().standings.deck_name == "Our cards"


@pytest.mark.slow
@pytest.mark.parametrize("on_the_laptop", [False, True])
def test_the_live_camera_checks_a_tableau(visit, server, game, store, on_the_laptop):
    page = visit(server.url(game, here=on_the_laptop))
    tap(page, "Check", "Live camera")
    if not on_the_laptop:
        expect(page.get_by_text("Your browser will warn you")).to_be_visible()
        tap(page, "Open the secure page")
    tap(page, "Turn the camera round", "Check Ada")
    expect(page.locator(".mark.good")).to_have_count(10)
    assert page.url.startswith("http://127.0.0.1" if on_the_laptop else "https://table.test")
    tap(page, "Record the win")
    expect(page.get_by_text("Ada wins!")).to_be_visible()
    assert deals(store)[0].checked is Checked.CAMERA
    tap(page, "Undo")
    expect(page.get_by_text("Ada wins!")).to_have_count(0)
    assert not deals(store)
    track = page.evaluate_handle("document.querySelector('video').srcObject.getTracks()[0]")
    tap(page, "Stop the camera")
    expect(button(page, "Take a photo")).to_be_visible()
    assert track.evaluate("track => track.readyState") == "ended"


@pytest.mark.slow
def test_the_live_camera_gathers_the_last_turns_and_cheers(visit, server, store):
    page = visit(server.url(store.start_game(["Ada", "Bo", "Cy"], rules_with("kings")), here=True))
    tap(page, "Check", "Live camera", "Check Ada", "Record the win")
    expect(page.get_by_text("Last turns!")).to_be_visible()
    expect(button(page, "Check Ada")).to_have_count(0)
    tap(page, "Check Bo", "Finished too", "Done")
    expect(page.locator(".cheer")).to_contain_text("Ada and Bo win!")
    assert [len(deal.winners) for deal in deals(store)] == [2]


@pytest.mark.slow
def test_the_live_camera_shows_the_end_of_a_game_whose_seats_were_never_named(visit, server, game, garbage):
    page = visit(server.url(game, here=True))
    tap(page, "Check", "Live camera", "Watch the whole table")
    expect(button(page, "Reverse")).to_be_visible()
    garbage("win", "Bo"), garbage("stop")
    expect(page.locator(".cheer")).to_contain_text("Bo wins")
    expect(button(page, "Play again")).to_be_visible()


@pytest.mark.slow
def test_a_slow_link_gets_smaller_frames_one_at_a_time(visit, server, game):
    slow_link = """
    const realFetch = fetch;
    Object.assign(window, { widths: [], onTheirWay: 0, most: 0 });
    window.fetch = async (path, options) => {
        if (!path.endsWith("/frame") || !options.body.size) return realFetch(path, options);
        most = Math.max(most, ++onTheirWay);
        widths.push((await createImageBitmap(options.body)).width);
        await new Promise((resolve) => setTimeout(resolve, 500));
        return realFetch(path, options).finally(() => onTheirWay--);
    };"""
    page = visit(server.url(game, here=True), slow_link)
    tap(page, "Check", "Live camera", "Check Ada")
    page.wait_for_function("() => widths.at(-1) < widths[0]", timeout=60_000)
    assert page.evaluate("most") == 1


@pytest.mark.slow
def test_it_speaks_only_once_tapped_and_only_with_a_local_voice(visit, server, game):
    page, mute = (
        visit(server.url(game), VOICES.replace("VOICES", json.dumps(voices)))
        for voices in ([REMOTE_VOICE, LOCAL_VOICE], [REMOTE_VOICE])
    )
    tap(mute, "Read aloud")
    expect(mute.get_by_text("no English voice that works offline")).to_be_visible()
    tap(page, "Ada won")
    expect(heading(page, "Deal 2")).to_be_visible()
    assert page.evaluate("spoken") == []
    tap(page, "Read aloud", "Bo won")
    check(page, "Ada", photo("wild"))
    page.wait_for_function("() => spoken.length === 3")
    tap(page, "Referee", "Can I finish with a wild?")
    page.wait_for_function("() => spoken.length === 4")
    voices, (_, win, verdict, ruling) = zip(*page.evaluate("spoken"), strict=True)
    assert (set(voices), win, ruling[:4]) == ({"local"}, "Bo wins! Bo, deal nine cards.", "Yes.")
    assert verdict.startswith(("Not yet.", "Can't tell."))
    assert mute.evaluate("spoken") == []


@pytest.mark.slow
def test_the_switches_are_remembered(visit, server, game):
    page = visit(server.url(game))
    tap(page, "Settings", "Dark")
    page.get_by_role("switch", name="Motion").tap()
    page.reload()
    expect(page.get_by_role("switch", name="Motion")).not_to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    tap(page, "Score", "Ada won")
    expect(page.get_by_text("Deal 9 cards!")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (820, 1180), (1920, 1080)])
def test_every_control_is_large_and_named_and_every_seat_is_in_view(visit, server, store, width, height):
    names = ["Ada", "Grandma Josephine the Second", "Cy", "Дима", "Eve", "Flo", "Gus", "Hal"]
    for count in (2, 3, 4, 6, 8):
        game = store.start_game(names[:count], rules_with())
        page = visit(server.url(game), viewport={"width": width, "height": height}, reduced_motion="reduce")
        for name in names[:count]:
            expect(button(page, f"{name} won")).to_be_in_viewport(ratio=0.95)
        assert page.evaluate(UNUSABLE) == []
    for name in ("Referee", "Rules", "Settings", "Check"):
        tap(page, name)
        assert page.evaluate(UNUSABLE) == []
    check(page, "Ada", photo("swapped"))
    tap(page, "Slot 3")
    assert page.evaluate(UNUSABLE) == []


@pytest.mark.slow
def test_a_photo_of_the_whole_table(visit, server, store):
    page = visit(server.url(store.start_game(["Ada", "Bo"], rules_with(start=5))))
    tap(page, "Check")
    choose_photo(page, table_photo("A 2 3 4 5", "A ? 3 ? 5"))
    expect(page.get_by_text("Ada has finished!")).to_be_visible()
    tap(page, "Turn", "Record Bo's win")
    expect(page.get_by_text("Bo won deal 1.")).to_be_visible()


@pytest.mark.slow
def test_the_referee_admits_doubt_and_mends_with_one_tap(visit, server, game, store):
    def ask(question):
        page.get_by_label("Your question").fill(question)
        tap(page, "Ask")

    page = visit(server.url(game))
    tap(page, "Bo won", "Referee")
    ask("How do I bake bread?")
    expect(page.get_by_text("not sound like a question about Garbage")).to_be_visible()
    ask("I pressed the wrong winner")
    tap(page, "Undo: Bo won deal 1.")
    expect(heading(page, "Deal 1")).to_be_visible()
    assert deals(store) == ()


@pytest.mark.slow
def test_one_tap_switches_the_deck_and_another_confirms_a_guess_and_teaches_it(visit, server, store):
    could_be_a_nine = number_cards("1 2 3 4 6", Style(index=False, mark=""), frame=(800, 400))
    page = visit(server.url(store.start_game(["Ada", "Bo"], rules_with(start=5))))
    check(page, "Ada", cv2.imencode(".png", could_be_a_nine)[1].tobytes())
    tap(page, "Switch deck")
    expect(page.get_by_text("Is slot 5 a 6?")).to_be_visible()
    tap(page, "Yes, it is")
    expect(page.get_by_text("Slot 5 has a 6, and needs the 5.")).to_be_visible()
    expect(page.get_by_text("learned 1 card")).to_be_visible()


@pytest.mark.slow
def test_one_tableau_with_no_player_chosen_goes_by_its_size_or_is_asked_about(visit, server, game):
    page = visit(server.url(game))
    tap(page, "Check")
    choose_photo(page, photo("complete"))
    expect(heading(page, "Whose cards are these?")).to_be_visible()
    tap(page, "Bo", "Record the win")
    expect(page.get_by_text("Bo won deal 1.")).to_be_visible()
    tap(page, "Check")
    choose_photo(page, photo("swapped"))
    expect(heading(page, "Ada")).to_be_visible()
    expect(heading(page, "Not yet")).to_be_visible()


@pytest.mark.slow
def test_the_live_camera_comes_back_after_a_locked_screen_and_a_restarted_laptop(visit, store, game, garbage):
    def lock(locked):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            locked,
        )

    with Server(store, "127.0.0.1", _QUIET_PORT, name="table.test") as first:
        page = visit(first.url(game))
        tap(page, "Check", "Live camera", "Open the secure page")
        expect(button(page, "Check Ada")).to_be_enabled()
        lock(True)
        garbage("win", "Bo")
        lock(False)
        expect(page.get_by_text("Bo wins!")).to_be_visible()
    expect(page.get_by_text("Out of touch.")).to_be_visible()
    with Server(store, "127.0.0.1", first.port, name="table.test"):
        expect(page.get_by_text("Out of touch.")).to_be_hidden()
        tap(page, "Check Ada")
        expect(heading(page, "Complete")).to_be_visible()
