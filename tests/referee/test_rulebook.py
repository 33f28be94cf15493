import codecs
import re
import shutil

import pytest

from companion.game import Preset, Refusal, Rules
from companion.referee.index import INDEX_NAME, read_index, save_index
from companion.referee.lessons import make_index
from companion.referee.precedents import read_precedents
from companion.referee.referee import Referee, the_referee
from companion.referee.rulebook import RULEBOOK, Rulebook
from companion.referee.situation import Situation
from companion.referee.story.wanted import Action
from companion.referee.wording import as_listed

BOOK = Rulebook()
TOPICS = """goal deck-contents players-and-decks deal layout first-player turn-order draw-choice chain duplicate
garbage-card card-values too-high wild-place wild-move wild-finish discard-wild peeking misplaced-card misdeal
stock-empty round-end last-turn next-deal game-end tie late-join taking-back manners head-start scorekeeping variants"""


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


def test_every_pattern_compiles_and_belongs_to_an_answer():
    the_referee().prepare()
    assert set(BOOK.claims) <= set(BOOK.named)
    assert list(BOOK.english.actions) == list(Action)


@pytest.mark.slow
def test_a_bad_pattern_is_named(folder):
    (folder / "claims.toml").write_text('[peeking]\nown-cards = "+ can P (look"', "utf-8")
    with pytest.raises(Refusal, match="mistake in the pattern"):
        Referee(folder).prepare()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GARBAGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, cache):
    """A small rulebook, which is quick to index."""
    folder = tmp_path / "rulebook"
    (folder / "topics").mkdir(parents=True)
    for name in (
        *(path.name for path in RULEBOOK.glob("*.toml")),
        "topics/16-wild-finish.toml",
        "topics/18-peeking.toml",
    ):
        shutil.copy(RULEBOOK / name, folder / name)
    return folder


def edit(folder, old, new):
    path = folder / "topics/16-wild-finish.toml"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


@pytest.mark.slow
def test_an_edit_takes_effect_and_the_built_in_index_is_left_alone(folder, cache):
    save_index(make_index(Rulebook(folder)), folder / INDEX_NAME)
    built_in = (folder / INDEX_NAME).read_bytes()
    assert Referee(folder).ask("is the zebra purple", Rules()) == []
    assert not cache.exists()
    edit(folder, 'asked = """\n', 'asked = """\n+ is the zebra purple\n')
    edit(folder, "A wild counts as its", "A wild passes for its")
    assert Referee(folder).ask("Is the zebra purple?", Rules())[0].answer.startswith("Yes. A wild passes for its")
    assert (folder / INDEX_NAME).read_bytes() == built_in
    assert [read_index(path) is not None for path in cache.iterdir()] == [True]


@pytest.mark.slow
def test_a_damaged_index_is_made_again(folder, cache):
    Referee(folder)
    (cached,) = cache.iterdir()
    cached.write_bytes(b"\x1f\x8b not an index")
    assert Referee(folder).ask("he peeked", Rules())[0].topic == "peeking"
    assert read_index(cached)


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_to_stops_nothing(folder, cache):
    cache.write_text("a file where the folder should be")
    assert Referee(folder).ask("he peeked", Rules())[0].topic == "peeking"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('kind = "printed"', 'kind = "printed', r"line \d+"),
        ('kind = "printed"', 'kind = "prnted"', r"under \[win-with-wild\].*prnted"),
        ('kind = "printed"', "kind = “printed”", "curly quotation mark"),
        ('kind = "printed"', "", "missing required field `kind`"),
        ('kind = "printed"', "kind = 3", "Expected `str`.*kind"),
        ("differ =", "difer =", "unknown field `difer`"),
        ('switch = "wild-finish"', 'switch = "wildfinish"', "Did you mean wild-finish"),
        ("{finish}", "{finnish}", "Did you mean finish"),
        ("{finish}", "{finish", "no partner"),
        ("wild-finish=never, regal", "wild-finish=nevr", "Did you mean never"),
        ("wild-finish=never, regal", "regl", "Did you mean regal"),
        ("1 2 [W] 4 5", "1 2 [X]", "is not a card"),
        ("A wild counts as its", "Yes, it counts as its", "Use reply"),
        ("[no-wild]", "[no-wild]\ncase = { say = 'Win.' }", "Expected `array`"),
    ],
)
def test_a_bad_edit_is_named(folder, old, new, told):
    edit(folder, old, new)
    with pytest.raises(Refusal, match=f"16-wild-finish.toml.*{told}"):
        Rulebook(folder)


def test_a_file_as_notepad_saves_it(folder):
    before = Rulebook(folder).answers
    path = folder / "topics/16-wild-finish.toml"
    text = path.read_text("utf-8")
    path.write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    assert Rulebook(folder).answers == before
    path.write_text(text, "utf-16")
    with pytest.raises(Refusal, match="not UTF-8"):
        Rulebook(folder)


def with_precedents(folder, text):
    (folder / "precedents").mkdir()
    (folder / "precedents/peeking.txt").write_bytes(text.encode("utf-8"))
    return list(read_precedents(Rulebook(folder)))


def test_precedents_as_notepad_saves_them_and_of_an_answer_that_is_gone(folder):
    text = "\ufeffown-cards | regal | no | Can I look | or not?\r\n\r\ngone|standard|-|What now?\r\n"
    assert with_precedents(folder, text) == [("peeking.own-cards", Preset.REGAL, "no", "Can I look | or not?")]


@pytest.mark.parametrize("line", ["own-cards | regl | no | Can I?", "own-cards | regal | nope | Can I?", "Can I?"])
def test_a_bad_precedent_is_named(folder, line):
    with pytest.raises(Refusal, match=r"precedents/peeking\.txt, line 2"):
        with_precedents(folder, f"own-cards | regal | no | May I look?\n{line}\n")


def test_every_precedent_has_its_answer():
    files = list((RULEBOOK / "precedents").iterdir())
    assert len(list(read_precedents(BOOK))) == sum(len(path.read_text("utf-8").splitlines()) for path in files)
