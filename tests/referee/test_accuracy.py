from pathlib import Path

import pytest

from benchmarks.referee import labelled_questions, settled, tally
from companion.game import Rules
from companion.referee.referee import the_referee
from companion.referee.situation import Situation
from companion.referee.spelling import split_words


def test_the_rulebook_has_not_learned_the_questions():
    book = the_referee().rulebook
    learned = [*book.off_topic, *(text for answer in book.answers for text in (answer.question, *answer.asked))]
    asked = {tuple(split_words(question)) for _, question in labelled_questions()}
    assert asked.isdisjoint(tuple(split_words(text)) for text in learned)


def test_floors_on_unseen_questions():
    count = tally(the_referee())
    assert count.topic_first >= 0.92 * count.on_topic
    assert count.topic_among_three >= 0.97 * count.on_topic
    assert count.answer_first >= 0.88 * count.on_topic
    assert count.declined >= 0.8 * count.off_topic


def test_small_talk_is_looked_past():
    on_topic = [(label, question) for label, question in labelled_questions() if label != "-"]
    right = 0
    for label, question in on_topic:
        rulings = the_referee().ask(f"My grandchildren are squabbling. {question} Which of them is right?", Rules())
        right += [ruling.topic for ruling in rulings[:1]] == [label.split(".")[0]]
    assert right >= 0.85 * len(on_topic)


def test_a_leading_yes_or_no_is_never_the_wrong_one():
    lines = Path(__file__).with_name("yes_no.txt").read_text("utf-8").splitlines()[1:]
    replies = {}
    for line in lines:
        preset, _, question = line.split(" ", 2)
        rulings = the_referee().ask(question, Rules.of(preset))
        assert not any(ruling.headline for ruling in rulings[1:])
        if rulings and rulings[0].headline:
            replies[line] = rulings[0].headline.lower()
    assert replies == {line: line.split()[1] for line in replies}
    assert len(replies) >= 0.8 * len(lines)


@pytest.mark.slow
def test_disputes_that_it_was_tuned_on():
    count = settled(the_referee(), Path(__file__).with_name("disputes.txt"))
    assert count.wrong_reply == 0
    assert count.replied >= 0.88 * count.yes_or_no
    assert count.on_topic >= 0.93 * count.about_the_game
    assert count.wrong_topic <= 0.02 * count.about_the_game


@pytest.mark.slow
def test_no_pattern_contradicts_a_marked_phrasing():
    for answer in the_referee().rulebook.answers:
        for sign in "+-":
            for text in answer.marked(sign):
                # With another word in front, it is no longer known by heart.
                by_heart, by_pattern = (the_referee().ask(asked, Rules())[0].reply for asked in (text, f"so {text}"))
                case = answer.case(Situation(Rules()))
                usual = None if answer.cases or case.reply is None else (case.reply == "yes") == (sign == "+")
                assert len({by_heart, by_pattern, usual} - {None}) <= 1, text
