"""What there is in a question to go by: its meanings, alone and in pairs, and its very words."""

from itertools import pairwise

from companion.referee.question import Question
from companion.referee.spelling import stem
from companion.referee.vocabulary import FOREIGN

# How much each sort of clue counts, by its first character.
STRENGTHS = {
    "=": 1.0,  # A meaning.
    "<": 0.5,  # A meaning inside a phrase.
    "'": 0.55,  # A word.
    '"': 0.4,  # Two words in a row.
    "+": 0.42,  # Two meanings near each other.
    ">": 0.35,  # Two meanings in a row.
    # From the gist.
    "s": 0.6,  # A plain word of the story.
    "b": 0.45,  # Two of them in a row.
    "o": 1.0,  # How the question opens.
    "a": 0.8,  # A plain word of the question.
    "m": 0.5,  # One of them, with the opening.
    "c": 0.5,  # Two of them in a row.
    "f": 1.0,  # A fact about the position or the numbers.
}
_PAIR_REACH = 9
_FAMILIARITY_STEPS = 4
# Few questions about the game have none of these, and few about anything else have two.
_OF_THE_GAME = frozenset({
    "card", "wild", "garbage", "picture-card", "number", "size", "slot", "tableau", "deck", "pile", "discard", "deal",
    "round", "next-round", "last-round", "turn", "last-turn", "go-first", "game", "finish", "draw", "flip", "peek",
    "shuffle", "hidden", "face-up", "duplicate", "tie", "join", "skip", "player", "play",
})  # fmt: skip
_ENOUGH_GAME_WORDS = 2


def is_all_about_the_game(question: Question) -> bool:
    """Whether it has enough of the game's own words, and none from elsewhere."""
    familiar = all(term.known for term in question.terms) and FOREIGN not in question.meanings
    return familiar and len(_OF_THE_GAME & question.meanings) >= _ENOUGH_GAME_WORDS


def names_the_game(question: Question) -> bool:
    """Whether it has any of the game's own words. People take turns at everything, so that one does not count."""
    return not question.meanings.isdisjoint(_OF_THE_GAME - {"turn"})


def clues(question: Question) -> list[str]:
    # Unknown words are skipped, so the meanings on either side of a name still count as neighbours.
    terms = [term for term in question.terms if term.known]
    meanings = [meaning for term in terms for meaning in term.meanings]
    stems = ["#" if word[0].isdigit() else stem(word) for word in question.words]
    found = [f"={meaning}" for meaning in (*meanings, *question.marks)]
    known = _FAMILIARITY_STEPS * len(terms) // max(len(question.terms), 1)
    game_words = min(len(_OF_THE_GAME.intersection(meanings)), _ENOUGH_GAME_WORDS)
    found += [f"=known {known}", f"=game {game_words}", f"=known {known} game {game_words} {FOREIGN in meanings}"]
    found += [f"<{meaning}" for term in terms for meaning in (*term.meanings, *term.inner)]
    found += [f"'{word}" for word in stems]
    found += [f'"{word} {following}' for word, following in pairwise(["^", *stems, "$"])]
    for at, term in enumerate(terms):
        later = [meaning for other in terms[at + 1 : at + _PAIR_REACH] for meaning in other.meanings]
        found += [f"+{min(one, other)} {max(one, other)}" for one in term.meanings for other in later]
    found += [f"+{mark} {meaning}" for mark in question.marks for meaning in meanings]
    for term, following in pairwise(terms):
        found += [f">{one} {other}" for one in term.meanings for other in following.meanings]
    # Where a strange word stands tells "how do you play spit?" from a question with a strange name in it.
    strange = {term.words[0] for term in question.terms if not term.known}
    shapes = ["?" if word in strange else stem(word) for word in question.words]
    found += [f">~{one} {other}" for one, other in pairwise(["^", *shapes, "$"]) if "?" in (one, other)]
    return list(dict.fromkeys(found))
