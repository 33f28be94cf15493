from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.referee import disputes
from companion.game import Face, Refusal, Rules, with_switches
from companion.game.decision import Decision
from companion.game.events import DealWon, RulesChanged
from companion.referee.referee import the_referee
from companion.referee.ruling import other_way

REGAL, STANDARD, KINGS = map(Rules.of, ("regal", "standard", "kings"))


def ask(question, rules=STANDARD, standings=None, decisions=()):
    return the_referee().ask(question, rules, standings, decisions)


def best(*arguments, **named):
    return ask(*arguments, **named)[0]


@pytest.fixture
def game(store):
    game = store.start_game(["Zoë", "Jack", "Mary Ann", "Wilda"], REGAL)
    for seat in (0, 0, 1):
        game = store.record(game, DealWon((game.standings.seats[seat].id,)))
    return game


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("how many cards does zoe get?", "8 cards for Zoë"),
        ("How many cards does Jack get", "9 cards for Jack"),
        ("how many cards does Mary get", "10 cards for Mary Ann"),
        ("how many cards does Wilda get", "10 cards for Wilda"),
        ("does Zoë get 10 cards?", "8 cards for Zoë"),
        ("how many cards do Zoë and Wilda get", "8 cards for Zoë and 10 cards for Wilda"),
        ("how many cards does Zoë get if she wins this one", "7 cards after a win"),
        ("how many cards does Zoë get if she loses", "Only a deal's winner"),
        ("how many cards does Zoë get if Wilda wins", "Only a deal's winner"),
        ("how many rounds has Zoë won", "2 deals won by Zoë"),
        ("how many cards in round 3?", "8 cards in that round"),
        ("how many cards are left in the draw pile after dealing?", "67 cards"),
        ("Wilda has 10 cards, can Zoë play a 10?", "No. A tableau of 8 cards"),
        ("he has 10 cards and I have 7, can I play a 9?", "No. A tableau of 7 cards has no slot 9"),
        ("how many more rounds does Zoë need to win", "8 more wins for Zoë"),
        ("Wilda threw a 9, can Zoë take it?", "No. A tableau of 8 cards has no slot 9"),
        ("Zoë threw a 9, can Wilda take it?", "Yes."),
        ("can Zoë use a 9?", "No. A tableau of 8 cards"),
        ("can Jack use a 9?", "Yes. A tableau of 9 cards"),
        ("who goes after Wilda", "Zoë plays after Wilda"),
        ("who goes first?", "Jack opens this deal"),
        ("Wilda has 1 to 9 all face up. Did she win?", "No. A card is still face down"),
        ("Wilda's top row is all face up. Did she win?", "No."),
        ("Zoë has 1 to 8 all face up. Did she win?", "Yes."),
        ("Wilda has 2, 3 and 4 all face up and drew a 7. Can she play it?", "Yes. The 7 goes in slot 7"),
        ("Wilda has the top row done and drew a 3. Can she play it?", "No. Slot 3 already has its 3"),
        ("Zoë has the whole bottom row face up and drew a 7. Can she play it?", "No. Slot 7 already has its 7"),
        ("If Zoë wins this deal is the game over?", "8 more wins for Zoë"),
        ("is a jack wild?", "No. Jacks are garbage"),
        ("where does the 7 go", "Slot 7 is the second from the left in the bottom row"),
    ],
)
def test_answers_use_the_open_game(game, question, opening):
    assert best(question, REGAL, game.standings).answer.startswith(opening)


@pytest.mark.parametrize(
    ("party", "headcount"),
    [
        ("2 adults and 3 kids", 5),
        ("me and two friends", 3),
        ("mum, dad and 4 little kids", 6),
        ("6 kids and a teacher", 7),
        ("4 people and I need to know now", 4),
        ("4 of us", 4),
    ],
)
def test_a_list_of_people_is_added_up(party, headcount):
    assert f" for {headcount} players" in best(f"how many decks for {party}").answer


def test_numbers_in_the_question_are_used():
    assert best("how many decks for five players").answer.startswith("3 standard packs for 5 players")
    assert best("how many kings are in the deck").answer == "4 kings in 1 standard pack."
    assert best("how do I lay out 7 cards").picture.cards[-1] is Face.SEVEN


def test_a_picture_card_counts_for_what_it_does_at_this_table():
    assert best("I drew a king, what do I do?", STANDARD).topic == "garbage-card"
    assert best("I drew a king, what do I do?", KINGS).topic == "wild-place"
    assert best("can I win with a king?").answer.startswith("No. The king is not wild")
    assert best("can I win with a wild", KINGS).picture.cards[2] is Face.KING


@pytest.mark.parametrize(
    "typed",
    ["CAN I WIN WITH A WILD", "  can i  win\nwith a wild ?? ", "ｃａｎ I win with a wild？", "cna i win wiht a wlid"],
)
def test_the_way_it_is_typed_makes_no_difference(typed):
    assert best(typed, REGAL).answer == best("Can I win with a wild?", REGAL).answer


def test_kinds_and_switches():
    printed = best("can I win with a wild", REGAL)
    assert (printed.kind, printed.switch) == ("printed", "wild-finish")
    assert "can be read as" in printed.answer
    assert "wild-finish" not in printed.answer
    assert best("can I win with a wild", with_switches(REGAL, {"wild-finish": "always"})).kind == "house"
    assert best("he peeked").kind == "suggestion"


def test_a_coming_change_is_told_but_not_yet_obeyed(store, game):
    standings = store.record(game, RulesChanged({"wild-finish": "always"})).standings
    ruling = best("can I win with a wild", standings.rules, standings)
    assert ruling.reply is False
    assert ruling.answer.endswith("from the next deal on: May you finish with a wild showing? Always.")


def test_the_other_way_is_always_a_valid_change():
    assert other_way("wild", STANDARD, (Face.KING,)) == {"wild": "J,K"}
    assert other_way("wild", STANDARD, (Face.JACK,)) == {"wild": "none"}
    assert other_way("start", STANDARD) is None
    for rules in (REGAL, KINGS, with_switches(STANDARD, {"wild-move": "no"})):
        for key in ("wild-move", "wild-finish", "last-turn", "first-discard", "opener", "tie"):
            assert with_switches(rules, other_way(key, rules)) != rules


def test_a_vague_question_gets_more_than_one_topic():
    assert len({ruling.topic for ruling in ask("how many cards")}) > 1


def test_an_unfinished_word_is_completed():
    assert the_referee().complete("can I take the disc") == "can I take the discard"
    assert the_referee().complete("can I win") == "can I win"
    assert the_referee().complete("can I xir") == "can I xir"


def decided(question, answer):
    return Decision(question, question, answer, datetime.now(UTC))


DECISIONS = [
    decided("What if someone peeks?", "They sing a song."),
    decided("Who gets the comfy chair?", "The last winner."),
    decided("Can the dog have a tableau?", "No, never again."),
    decided("Can you take a wild from the discard pile?", "Only on your birthday."),
]


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("what if someone peeks", "They sing a song."),
        ("she peeked at her cards!", "They sing a song."),
        ("he looked under his card", "They sing a song."),
        ("whose turn for the comfy chair", "The last winner."),
        ("can the dog have a tableau", "No, never again."),
        ("must the dog go without a tableau", 'Asked "Can the dog have a tableau?", this table decided: No'),
    ],
)
def test_the_tables_decision_comes_first(question, opening):
    ruling = best(question, decisions=DECISIONS)
    assert ruling.answer.startswith(opening)
    assert ruling.kind == "house"
    assert ruling.topic in the_referee().rulebook.topics


@pytest.mark.parametrize(
    "question",
    ["can you take from the discard pile", "who gets the discard", "can I have two wilds", "what if someone leaves"],
)
def test_a_decision_keeps_to_its_subject(question):
    assert ask(question, decisions=DECISIONS) == ask(question)


def test_too_long_a_question_is_refused():
    with pytest.raises(Refusal, match="too long"):
        ask("wild " * 300)


@given(
    st.text(max_size=80)
    | st.lists(
        st.sampled_from(["can", "I", "0", "99999", "10", "cards", "players", "king", "٣", "²", "not", "wild", "?", ","])
    ).map(" ".join)
)
def test_any_text_gets_at_most_three_rulings(text):
    assert len(ask(text, decisions=DECISIONS)) <= 3
    assert the_referee().complete(text).startswith(text)


@pytest.mark.parametrize(
    ("rules", "question", "opening"),
    [
        (STANDARD, "I put my 2 in, lifted a 7, put that in, and lifted a queen. Can I keep going?", "No. The queen is"),
        (REGAL, "I have no wilds showing and all ten are face up. Did I win?", "Yes. Every slot has its number"),
        (STANDARD, "It's bedtime and we're on 3, 5 and 8 cards. Who won?", "Whoever is on 3 cards wins"),
        (STANDARD, "Theo won with 9 cards and I had 10. What do I deal?", "8 cards for Theo and 10 cards for you"),
        (STANDARD, "Dad's on size 3 and flipped a 4. Does his turn end?", "Yes. A tableau of 3 cards has no slot 4"),
        (REGAL, "I got all 10 done first so did I win the whole entire game?", "No."),
        (KINGS, "I have a joker in slot 3 and drew a king. Can the king replace the joker?", "No. Slot 3 is face up"),
        (REGAL, "I replaced my wild with the real 7, and all ten are face up. Did I win?", "Yes. Every slot has"),
        (STANDARD, "Is there an option to give everyone one last turn?", "Yes. A table can set that as a house rule"),
        (STANDARD, "I drew a 7. Can I play it?", "It depends on slot 7. If that is face down"),
        (STANDARD, "We agreed you can't finish with a wild. All mine are up with a jack in 5. Did I win?", "No."),
        (
            STANDARD,
            "I already have a jack in slot 3 and just drew a second jack, and 8 is face down. Can I use that one too?",
            "Yes. The jack is wild, and goes in slot 8",
        ),
    ],
)
def test_a_ruling_is_about_the_very_cards(rules, question, opening):
    assert best(question, rules).answer.startswith(opening)


@pytest.mark.parametrize(
    "question",
    [
        "I drew a 5, can I play it or do I discard it?",
        "I'm on 6 cards and drew a 9. Can I play it? Is my turn over?",
        "so I can't win with a wild, right?",
        "he wants to put his king in slot 4",
        "I drew a 5 and something about a 7 happened, can I keep going",
    ],
)
def test_no_reply_where_it_could_be_misread(question):
    assert best(question).reply is None


def test_gaps_are_filled_from_the_game_and_the_camera(game):
    standings = game.standings
    assert best("I drew a 9, can I play it?", REGAL, standings).says.startswith("It depends on whose card it is")
    seen = {standings.seats[0].id: (Face.ONE, Face.WILD, Face.THREE, None, *[Face.BACK] * 4)}

    def watched(question):
        return the_referee().ask(question, REGAL, standings, tableaux=seen)[0]

    assert watched("Zoë drew a 3, can she play it?").answer.startswith("No. Slot 3 already has its 3")
    assert "pushes the Wild card out" in watched("Zoë drew a 2, can she play it?").answer
    assert watched("did Zoë win?").reply is False
    assert "camera" in watched("can Zoë play a 5?").understood
    assert "camera" not in watched("can Wilda play a 3?").understood


def test_a_size_that_the_board_does_not_have_is_pointed_out(game):
    ruling = best("Wilda has all eight face up. Did she win?", REGAL, game.standings)
    assert "But the board has Wilda on 10 cards." in ruling.notes


def test_jacks_discard_is_no_jack(game):
    assert best("Can Zoë take Jack's discard?", REGAL, game.standings).courts == ()


def test_two_newcomers_need_two_seats(store):
    standings = store.start_game(["Mia", "Dad", "Gran"], REGAL).standings
    assert best("Can Tom join?", REGAL, standings).reply is True
    assert best("Can Tom and Lucy both join?", REGAL, standings).says.startswith("These rules seat 4 players at most")


def test_another_games_cards_are_a_variant_but_its_rules_are_declined():
    assert best("We left the box at home, and all we have is Uno").key == "other-cards"
    assert ask("Can you stack a draw two in Uno?") == []


def test_a_variant_is_not_this_tables_rule():
    eight, bombs = best("at school we play with 8 cards in two rows of four"), best("he says jokers are bombs")
    assert all("not this table's rule" in ruling.says for ruling in (eight, bombs))
    assert other_way(eight.switch, STANDARD, wanted=eight.setting) == {"start": "8"}
    assert (bombs.switch, bombs.mend) == (None, "decide")


@pytest.mark.parametrize("count", [100, pytest.param(1500, marks=pytest.mark.slow)])
def test_jumbled_disputes_never_break_it(game, count):
    random = Random(count)
    texts = [text.split() for *_, text in disputes(Path(__file__).with_name("disputes.txt"))]
    odd = ["0", "1", "10", "11", "slot", "Zoë", "Jack", "not", "?", ",", "wild", "cards", "or"]
    seen = {seat.id: (Face.WILD, None, *[Face.BACK] * (seat.size - 2)) for seat in game.standings.seats}
    for _ in range(count):
        one, other = random.choice(texts), random.choice(texts)
        words = [*one[: random.randint(0, len(one))], *other[random.randint(0, len(other)) :]]
        text = " ".join(random.choice(odd) if random.random() < 0.15 else word for word in words)
        table = random.choice([(STANDARD,), (KINGS,), (Rules.of("numbers"),), (REGAL, game.standings, (), seen)])
        rulings = the_referee().ask(text, *table)
        assert not any(ruling.headline for at, ruling in enumerate(rulings) if at or not ruling.sure), text


def test_facts_that_run_into_each_other_are_kept_apart():
    assert best("i drew a 4 my 4 is already face up slot 9 is face down am i allowed to use it").reply is False
