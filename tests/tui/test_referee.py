import pytest

from companion.game import Face, Rules
from companion.game.events import DealWon
from companion.tui.referee.screen import RefereeScreen
from tests.screens import running, sees, shown


@pytest.fixture
def game(store):
    return store.start_game(["Mia", "Bob [/x]"], Rules.of("regal"))


async def ask(pilot, question):
    pilot.app.screen.query_one("AskPane Input").value = question
    await pilot.pause()


async def test_it_opens_on_the_guide_and_answers_as_you_type(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await sees(pilot, "How to play Garbage")
        await pilot.press(*"queen wild?")
        await sees(pilot, "Queens are garbage")
        await pilot.press("enter", *"he pee", "k")
        await sees(pilot, "Face-down cards stay secret")
        assert "Suggestion" in shown(pilot)
        await ask(pilot, "how do I bake [/x] scones?")
        await sees(pilot, "does not sound like a question about Garbage")


async def test_the_other_answers_are_an_arrow_away(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "can I take the wild")
        first = pilot.app.screen.pane.ruling
        await pilot.press("down")
        assert pilot.app.screen.pane.ruling.topic != first.topic


@pytest.mark.slow
async def test_one_key_changes_the_rule_from_the_next_deal_on(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "do the others get a last turn?")
        await pilot.press("=")
        standings = store.open_game().standings
        assert (standings.rules.last_turn, standings.next_rules.last_turn) == (False, True)
        assert standings.history[-1].text.startswith("New rule from deal 2")
        await sees(pilot, "No. The deal ends")
        pilot.app.table.record(DealWon((standings.seats[0].id,)))
        await sees(pilot, "Yes. When someone finishes")
        assert "House rule" in str(pilot.app.screen.query_one("AskPane RulingCard").border_subtitle)


async def test_a_change_that_needs_another_is_confirmed_first(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "can I replace a wild?")
        await pilot.press("=")
        await sees(pilot, "Change both rules?")
        await pilot.press("enter")
        rules = store.open_game().standings.next_rules
        assert (rules.wild_move, rules.wild_finish) == (False, "always")


async def test_with_no_game_the_key_is_only_typed(store):
    async with running(store) as pilot:
        await pilot.app.push_screen(RefereeScreen())
        await pilot.press(*"last turn=")
        await sees(pilot, "last turn=")
        await sees(pilot, "The deal ends the moment")


@pytest.mark.slow
async def test_writing_editing_and_removing_a_decision(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "he peeked")
        await pilot.press("+", "enter")
        await sees(pilot, "The answer is empty")
        await pilot.press(*"Sing [/x]", "enter")
        await sees(pilot, "This table's decision")
        await pilot.press("shift+tab", "e", "!", "enter")
        assert [(one.question, one.answer) for one in store.decisions()] == [("he peeked", "Sing [/x]!")]
        await pilot.press("x", "enter")
        assert store.decisions()
        await pilot.press(*"erase", "enter")
        await sees(pilot, "Nothing has been decided yet")


@pytest.mark.slow
async def test_browsing_the_topics(store, game):
    async with running(store) as pilot:
        await pilot.press("r", "tab", "down", "right")
        await sees(pilot, "8 wilds in 1 box")
        await pilot.press("end")
        await sees(pilot, "That is not this table's rule")
        await pilot.resize_terminal(3, 2)
        await pilot.press("pageup", "pagedown", "pagedown")
        assert pilot.app.screen.pane.ruling.topic == "variants"


@pytest.mark.slow
async def test_a_position_by_keys_clicks_and_camera(store, game):
    async with running(store) as pilot:
        await pilot.press("r", "tab", "tab", "space", "right", "enter", "w", "2")
        await sees(pilot, "goes in slot 2 and pushes the wild out")
        await pilot.press("1")
        await sees(pilot, "Slot 1 already has its 1")
        await pilot.press("minus", "0")
        await sees(pilot, "there is no slot 10")
        await pilot.click("HandView")
        await pilot.press("g")
        await sees(pilot, "A Garbage card has no slot")
        pilot.app.table.last_reading = (Face.ONE, Face.WILD, Face.THREE)
        await pilot.press("c", "2")
        await sees(pilot, "That completes the tableau!")


@pytest.mark.slow
async def test_saving_the_guide(store, game, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    async with running(store) as pilot:
        await pilot.press("r", "tab", "tab", "tab", "s", "enter")
        assert "Every wild must be replaced" in (tmp_path / "how-to-play-garbage.html").read_text("utf-8")
        await pilot.press("s", "enter")
        await sees(pilot, "exists")


async def test_what_was_understood_opens_in_the_position_tab(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "Mia has a wild in slot 2 and drew a 2, can she swap it?")
        await sees(pilot, "Understood: Mia on 10 cards; a Wild card in slot 2; a 2 in hand.")
        assert "wild-move" not in shown(pilot)
        await pilot.press(">")
        await sees(pilot, "It has a place")
        await sees(pilot, "goes in slot 2 and pushes the wild out")


async def test_a_weak_match_waits_to_be_chosen(store, game):
    async with running(store) as pilot:
        await pilot.press("r")
        await ask(pilot, "the cards are too slippery")
        await sees(pilot, "The referee has no rule for that.")
        await sees(pilot, "Did you mean")
        assert pilot.app.screen.pane.ruling is None
        await pilot.press("down")
        assert pilot.app.screen.pane.ruling is not None
        assert "no rule for that" not in shown(pilot)
        await ask(pilot, "wer fängt an und wie viele Karten?")
        await sees(pilot, "understands only English")


@pytest.mark.slow
async def test_one_key_mends(store, game):
    async with running(store) as pilot:
        pilot.app.table.record(DealWon((game.standings.seats[1].id,)))
        await pilot.press("r")
        await ask(pilot, "I pressed the wrong winner")
        await sees(pilot, "> Undo: Bob [/x]")
        await pilot.press(">")
        assert not store.open_game().standings.deals
        await ask(pilot, "can Mia have a head start she is only 5")
        await sees(pilot, "> Start Mia on 8 cards.")
        await pilot.press(">")
        await ask(pilot, "can grandma join")
        await pilot.press(">", *"Gran", "enter")
        await ask(pilot, "the screen shows the wrong number of cards for Gran")
        await pilot.press(">", "enter")
        assert [seat.size for seat in store.open_game().standings.seats] == [8, 10, 9]


@pytest.mark.slow
async def test_a_mend_is_made_once_and_as_it_was_asked_for(store):
    mia, dad, gran = (seat.id for seat in store.start_game(["Mia", "Dad", "Grandma"], Rules()).standings.seats)
    async with running(store) as pilot:
        pilot.app.table.record(DealWon((mia,)), DealWon((dad,)))
        await pilot.press("r")
        await ask(pilot, "We gave the win to Dad but Grandma really won")
        await sees(pilot, "> Give deal 2 to Grandma instead of Dad.")
        await pilot.press(">", ">")
        assert [deal.winners for deal in store.open_game().standings.deals] == [(mia,), (gran,)]
        for question, offer in (
            ("Can Dad have a head start of 2 cards?", "Dad to 8"),
            ("Can Dad have a head start and begin with 6 cards?", "Dad to 6"),
            ("Give Dad a 3 card head start", "Dad to 7"),
        ):
            await ask(pilot, question)
            await sees(pilot, f"> Set {offer} cards.")
        await pilot.press(">", ">")
        assert [seat.size for seat in store.open_game().standings.seats] == [9, 7, 9]
        await ask(pilot, "I pressed the wrong winner")
        await sees(pilot, "> Open the history")


async def test_the_position_starts_from_the_watched_table(store, game):
    async with running(store) as pilot:
        pilot.app.table.tableaux = {game.standings.seats[0].id: (Face.ONE, *[Face.BACK] * 9)}
        await pilot.press("r", "tab", "tab", "1")
        await sees(pilot, "Slot 1 already has its 1")
