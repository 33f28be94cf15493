"""Keeping score from phones."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from companion import web
from companion.app.table import Table
from companion.game.events import DealWon, Stopped
from companion.store import erase_game
from tests.games import rules_with
from tests.phones import Phone, until


def test_a_win_is_on_disk_when_it_is_answered_and_says_what_to_deal(phone, store):
    state = phone.win("Bo")["state"]
    assert state["cheer"]["say"] == "Bo wins! Bo, deal nine cards."
    assert [seat["size"] for seat in state["seats"]] == [s.size for s in store.open_game().standings.seats] == [10, 9]
    assert phone.tap("undo")["state"]["cheer"] is None
    assert phone.tap("redo")["state"]["deal"] == 2


def test_phones_that_tap_the_same_deal_count_it_once(phone):
    seen, ada = phone.state["seen"], phone.seat("Ada")["id"]
    with ThreadPoolExecutor(6) as phones:
        answers = list(phones.map(lambda _: phone.tap("win", player=ada, seen=seen), range(6)))
    assert sum(answer["counted"] for answer in answers) == 1
    assert phone.win("Bo", seen=seen)["problem"] == "Deal 1 has already been recorded for Ada."
    assert phone.state["deal"] == 2


def test_a_waiting_page_hears_of_a_win_from_a_command(phone, garbage):
    version = phone.state["version"]
    garbage("win", "Ada")
    news = until(lambda: phone.send(f"/api/state?after={version}").body)
    assert b'"deal":2' in news


def test_the_laptop_and_a_phone_share_last_turns(store):
    game = store.start_game(["Ada", "Bo", "Cy"], rules_with("kings"))
    laptop = Table(store).open()
    with web.Server(store, "127.0.0.1", 0, laptop=laptop) as server:
        phone = Phone(server.url(game))
        laptop.win((phone.seat("Ada")["id"],))
        assert until(lambda: phone.state["last_turns"])["winners"] == [phone.seat("Ada")["id"]]
        state = phone.tap("last-turns", players=[phone.seat("Cy")["id"]])["state"]
    assert state["cheer"]["say"] == "Ada and Cy win! Ada, deal nine cards. Cy, deal nine cards."
    assert (laptop.last_turns, [seat.size for seat in laptop.standings.seats]) == (None, [9, 10, 9])


def test_a_classroom_plays_its_own_games_and_rematches_from_one_laptop(store):
    games = [store.start_game(names.split(), rules_with(start=1)) for names in ("Ada Bo", "Cy Di")]
    laptop = Table(store).open()
    with web.Server(store, "127.0.0.1", 0, laptop=laptop) as server:
        side, front = (Phone(server.url(game)) for game in games)
        assert side.win("Ada")["state"]["over"]
        assert side.tap("rematch")["state"]["game"] == 3
        laptop.poll()
        assert laptop.game.number == store.open_game().number == front.state["game"] == 2
        front.win("Di")
        assert front.tap("rematch")["state"]["game"] == laptop.game.number == 4
        assert Phone(server.url(laptop.game)).secret == front.secret
        laptop.resume(1)
        assert (side.state["game"], front.win("Cy")["state"]["game"], laptop.game.number) == (3, 4, 1)
        assert sorted(guest.game for guest in until(lambda: server.guests)) == [3, 4]


def test_a_code_finds_its_game_after_a_restart(store, game):
    with web.Server(store, "127.0.0.1", 0) as first:
        url = first.url(game)
        Phone(url).win("Ada")
    with pytest.raises(ConnectionError):
        Phone(url).send("/")
    rematch = store.rematch(store.record(store.open_game(), Stopped()))
    store.record(rematch, DealWon((rematch.standings.seats[1].id,)))
    with web.Server(store, "127.0.0.1", first.port):
        assert Phone(url).state["news"] == "Bo won deal 1."


def test_an_erased_game_says_so(phone, store):
    phone.win("Ada")
    erase_game(store, 1)
    assert until(lambda: phone.state.get("erased"))
    assert phone.tap("undo")["reason"] == "no-open-game"


@pytest.mark.slow
def test_the_referee_and_the_rules_are_this_tables(server, store):
    phone = Phone(server.url(store.start_game(["Ada", "Bo"], rules_with("regal"))))
    assert phone.tap("ask", question="Can I finish with a wild?")["rulings"][0]["reply"] is False
    assert phone.tap("ask", question="How do I bake bread?")["no_ruling"]
    assert "problem" in phone.tap("mend", question="Can I finish with a wild?", mend="Start Ada on 1 card.")
    assert any("Garbage card" in part["text"] for part in phone.tap("guide")["parts"])


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "10.0.0.4", "wlp2s0": "10.0.1.9"}, "10.0.1.9"),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.80.1", "Realtek PCIe GbE": "10.0.0.4"}, "10.0.0.4"),
        ({"lo": "127.0.0.1", "en0": "169.254.3.3", "eth0": "93.184.216.34"}, "127.0.0.1"),
    ],
)
def test_the_address_of_the_home_network_is_offered_first(monkeypatch, store, interfaces, best):
    """Nothing listens here: these are only sorted."""
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.delenv("GARBAGE_HOST")
    web.prefer_address(store, "an address that is gone")
    assert web.usual_address(store).host == best
    web.prefer_address(store, "127.0.0.1")
    assert web.usual_address(store).host == "127.0.0.1"


@pytest.mark.slow
def test_the_finale_the_series_and_a_head_start_at_the_rematch(server, store):
    game = store.start_game(["Ada", "Bo"], rules_with(start=2))
    won = [DealWon((game.standings.seats[1].id,))] * 2
    for _ in range(2):
        game = store.rematch(store.record(game, *won))
    phone = Phone(server.url(store.record(game, *won)))
    state = phone.state
    assert (state["series"], [bool(seat["award"]) for seat in state["seats"]]) == ("Bo 3, Ada 0", [True, True])
    assert "problem" in phone.tap("head-start")
    phone.tap("rematch")
    assert until(lambda: phone.state["head_start"])["offer"].startswith("A head start? Then Ada starts on 1, and")
    assert [seat["size"] for seat in phone.tap("head-start")["state"]["seats"]] == [1, 2]


@pytest.mark.slow
def test_chances_are_shown_only_when_the_table_has_them_on(server, store):
    phone = Phone(server.url(store.start_game(["Ada", "Bo"], rules_with(start=2))))
    assert phone.state["chances"] == {}
    store.set_preference("chances", "on")
    assert until(lambda: phone.state["chances"])[phone.seat("Ada")["id"]].endswith("%")
