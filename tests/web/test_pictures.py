"""What becomes of a phone's photos and frames."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from companion.app.remote import lens
from companion.app.table import Table
from companion.game.events import Checked
from companion.web import Server
from tests.games import rules_with
from tests.phones import Phone, photo, table_photo, until

pytestmark = pytest.mark.slow


@pytest.fixture
def short_game(store):
    return store.start_game(["Ada", "Bo"], rules_with(start=5))


def test_a_check_ends_with_its_deal_or_size_and_its_photo_goes_with_it(phone, store, garbage):
    for change in (("win", "Bo"), ("size", "Ada", "7")):
        check = phone.check("Ada", photo("complete"))
        assert phone.send(f"/api/photo/{check['id']}").body == photo("complete")
        assert garbage(*change).status == 0
        assert phone.tap("check/record", check=check["id"])["reason"] == "game-moved-on"
        assert phone.send(f"/api/photo/{check['id']}").status == 404
    assert len(store.open_game().standings.deals) == 1


def test_a_photo_is_soon_forgotten_and_is_never_another_tables(phone, server, store, monkeypatch):
    id = phone.check("Ada", photo("swapped"))["id"]
    assert Phone(server.url(store.start_game(["Cy", "Di"], rules_with()))).send(f"/api/photo/{id}").status == 404
    monkeypatch.setattr(lens, "FORGET_SECONDS", 0)
    assert until(lambda: phone.send(f"/api/photo/{id}").status == 404)


def test_a_faulty_tableau_is_recorded_only_when_it_is_accepted(phone, store):
    check = phone.check("Bo", photo("face-down"))
    assert check["say"] == "Not yet. Slot 7 is still face down."
    assert "problem" in phone.tap("check/record")
    phone.tap("check/accept")
    assert [deal.checked for deal in store.open_game().standings.deals] == [Checked.CORRECTED]


def test_the_deck_that_suits_the_cards_is_one_tap_away(phone, store):
    assert phone.check("Ada", photo("numbers-complete"))["other_deck"] == "regal"
    assert phone.tap("check/switch-deck")["state"]["check"]["verdict"] == "complete"
    assert store.open_game().standings.deck_name == "regal"


def test_a_correction_can_be_learned_and_taken_back(phone, store):
    phone.check("Ada", photo("swapped"))
    assert phone.tap("check/correct", slot=3, face="3")["state"]["check"]["can_learn"]
    assert "learned 1 card" in phone.tap("check/learn")["told"]
    assert "forgotten" in phone.tap("check/take-back")["told"]
    assert list(store.decks_folder.glob("*.zip")) == []


def test_a_photo_of_the_table_needs_no_player(server, short_game, store):
    phone = Phone(server.url(short_game))
    seen = phone.send("/api/photo/check", table_photo("A 2 3 4 5", "A ? 3 ? 5")).json["state"]["overview"]
    assert (seen["guessed"], [player["says"] for player in seen["players"]]) == (True, ["Complete", "2 to go"])
    ada, bo = (player["player"] for player in seen["players"])
    assert phone.tap("table/turn", check=seen["id"])["state"]["overview"]["say"] == "Bo has finished!"
    assert "problem" in phone.tap("table/record", check=seen["id"], player=ada)
    closer = phone.tap("table/look", check=seen["id"], player=ada)["state"]["check"]
    assert [slot["ok"] for slot in closer["slots"]] == [True, False, True, False, True]
    assert phone.tap("table/record", check=seen["id"], player=bo)["state"]["overview"] is None
    assert [(deal.winners, deal.checked) for deal in store.open_game().standings.deals] == [((bo,), Checked.CAMERA)]


def test_a_frame_that_is_dropped_still_shows_that_the_camera_is_there(phone, monkeypatch):
    began, may_end = Event(), Event()
    monkeypatch.setattr(lens.Lens, "prepare", lambda _: (began.set(), may_end.wait(60))[0])
    with ThreadPoolExecutor(1) as pool:
        pool.submit(phone.tap, "prepare")
        assert began.wait(60)
        dropped = phone.send("/api/frame", photo("complete")).json["dropped"]
        checking = phone.tap("check/live", player=phone.seat("Ada")["id"])
        may_end.set()
    assert (dropped, checking["state"]["check"]["live"]) == (True, True)


def filming(phone, frame, condition):
    def after_a_frame():
        phone.send("/api/frame", frame)
        return condition(phone.state)

    return until(after_a_frame)


def test_a_phone_watches_its_table_with_no_board(server, short_game, store):
    phone = Phone(server.url(short_game))
    assert phone.tap("watch/start")["problem"] == "No phone is the camera."
    playing = table_photo("A ? 3 4 5", "A ? 3 ? 5")
    assert phone.send("/api/frame", b"").json["wanted"] is False
    phone.tap("watch/start")
    filming(phone, playing, lambda state: state["watch"]["can_confirm"])
    phone.tap("watch/confirm")
    filming(phone, playing, lambda state: all(seat["watched"] for seat in state["seats"]))
    assert [seat["watched"]["says"] for seat in phone.state["seats"]] == ["1 to go", "2 to go"]
    filming(phone, table_photo("A 2 3 4 5", "A ? 3 ? 5"), lambda state: state["deal"] == 2)
    assert store.open_game().standings.deals[0].checked is Checked.CAMERA
    assert phone.tap("camera/stop")["state"]["watch"] is None


def test_a_laptop_that_moves_to_another_game_is_not_shown_this_tables_cards(store, short_game):
    other = store.start_game(["Cy", "Di"], rules_with())
    laptop = Table(store).open(short_game.number)
    with Server(store, "127.0.0.1", 0, laptop=laptop) as server:
        phone = Phone(server.url(short_game))
        phone.send("/api/frame", b"")
        laptop.camera.use("a screen")
        filming(phone, photo("complete"), lambda _: laptop.camera.picture is not None)
        laptop.resume(other.number)
        assert phone.send("/api/frame", photo("swapped")).json["wanted"] is False
        laptop.camera.leave("a screen")
