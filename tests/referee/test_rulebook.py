import codecs
import re
import shutil

import pytest

from companion.game import Preset, Refusal, Rules
from companion.referee.index import INDEX_NAME, fingerprint, make_index, read_index
from companion.referee.pages import RULEBOOK
from companion.referee.referee import Referee, the_referee
from companion.referee.rulebook import Rulebook
from companion.referee.situation import Situation
from companion.referee.wording import as_listed

# Read as the tests are collected: the first question would replace a stale index.
SHIPPED = read_index(RULEBOOK / INDEX_NAME)
BOOK = Rulebook()
TOPICS = """goal deck-contents players-and-decks deal layout first-player turn-order draw-choice chain duplicate
garbage-card card-values too-high wild-place wild-move wild-finish discard-wild peeking misplaced-card misdeal
stock-empty round-end last-turn next-deal game-end tie late-join"""


def test_every_topic_has_several_answers():
    assert list(BOOK.topics) == TOPICS.split()
    assert min(len(BOOK.on(topic)) for topic in BOOK.topics) >= 3


@pytest.mark.parametrize("preset", Preset)
def test_every_answer_is_short_whole_and_opens_with_nothing_like_a_no(preset):
    for answer in BOOK.answers:
        says = as_listed(answer, Situation(Rules.of(preset))).says
        assert re.fullmatch(r"(?!No|Yes)[A-Z0-9][^{}]{15,260}[.!]", says), says


def test_only_a_yes_or_no_question_is_listed_with_a_reply():
    assert as_listed(BOOK.answer("turn-order", "who-is-next"), Situation(Rules())).reply is None
    assert as_listed(BOOK.answer("peeking", "own-cards"), Situation(Rules())).reply is False


def test_each_answers_own_question_finds_it():
    found = {answer.question: the_referee().ask(answer.question, Rules())[0].key for answer in BOOK.answers}
    assert found == {answer.question: answer.key for answer in BOOK.answers}


def test_the_shipped_index_is_what_the_rulebook_and_the_code_make():
    """If not, delete the index, ask any question, and commit the new one."""
    assert SHIPPED.fingerprint == fingerprint(BOOK)
    fresh = make_index(BOOK)
    assert (fresh.word_counts, fresh.weights.keys()) == (SHIPPED.word_counts, SHIPPED.weights.keys())
    # Rounding differs a little between machines.
    assert sum(fresh.weights[clue] != row for clue, row in SHIPPED.weights.items()) < len(fresh.weights) / 20


@pytest.fixture
def folder(tmp_path):
    """A small rulebook, which is quick to index."""
    folder = tmp_path / "rulebook"
    (folder / "topics").mkdir(parents=True)
    for name in ("vocabulary.toml", "off-topic.toml", "topics/16-wild-finish.toml", "topics/18-peeking.toml"):
        shutil.copy(RULEBOOK / name, folder / name)
    return folder


def edit(folder, old, new):
    path = folder / "topics/16-wild-finish.toml"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_an_edit_takes_effect(folder):
    assert Referee(folder).ask("is the zebra purple", Rules()) == []
    edit(folder, 'asked = """\n', 'asked = """\n+ is the zebra purple\n')
    edit(folder, "A wild counts as its", "A wild passes for its")
    assert Referee(folder).ask("Is the zebra purple?", Rules())[0].answer.startswith("Yes. A wild passes for its")


def test_a_damaged_index_is_made_again(folder):
    (folder / INDEX_NAME).write_bytes(b"\x1f\x8b not an index")
    assert Referee(folder).ask("he peeked", Rules())[0].topic == "peeking"
    assert read_index(folder / INDEX_NAME)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('kind = "printed"', 'kind = "printed', r"line \d+"),
        ('kind = "printed"', 'kind = "prnted"', r"under \[win-with-wild\].*Did you mean printed"),
        ('kind = "printed"', "", "kind is missing"),
        ('kind = "printed"', "kind = 3", "kind is not text"),
        ("differ =", "difer =", "Did you mean differ"),
        ('switch = "wild-finish"', 'switch = "wildfinish"', "Did you mean wild-finish"),
        ("{finish}", "{finnish}", "case 5.*Did you mean finish"),
        ("{finish}", "{finish", "no partner"),
        ("wild-finish=never, regal", "wild-finish=nevr", "Did you mean never"),
        ("wild-finish=never, regal", "regl", "Did you mean regal"),
        ("1 2 [W] 4 5", "1 2 [X]", "picture is wrong"),
        ("A wild counts as its", "Yes, it counts as its", "Use reply"),
        ("[no-wild]", "[no-wild]\ncase = { say = 'Win.' }", "double brackets"),
    ],
)
def test_a_bad_edit_is_named(folder, old, new, told):
    edit(folder, old, new)
    with pytest.raises(Refusal, match=f"16-wild-finish.toml.*{told}"):
        Rulebook(folder)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").replace(" = ", "\xa0= ").encode("cp1252"),
        lambda text: re.sub(r'= "(.*)"', r"= “\1”", text.replace('"""', "”””")).encode(),
    ],
)
def test_a_file_as_other_editors_save_it(folder, saved):
    before = Rulebook(folder).answers
    path = folder / "topics/16-wild-finish.toml"
    path.write_bytes(saved(path.read_text("utf-8")))
    assert Rulebook(folder).answers == before
