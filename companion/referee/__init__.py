"""The referee: a rulebook kept as data, and rulings on questions in people's own words.

Other packages import only from here. Programs use `garbage rules`, so none of this is promised.
"""

from companion.referee.guide import TEXT_WIDTH, Guide, as_text, for_file, how_to_play
from companion.referee.referee import MAX_QUESTION_LENGTH, NOT_ABOUT_THIS_GAME, the_referee
from companion.referee.repairs import repair
from companion.referee.rulebook import Rulebook
from companion.referee.ruling import Kind, Mend, Picture, Ruling, other_way
from companion.referee.situation import Situation
from companion.referee.wording import as_listed

__all__ = [
    "MAX_QUESTION_LENGTH",
    "NOT_ABOUT_THIS_GAME",
    "TEXT_WIDTH",
    "Guide",
    "Kind",
    "Mend",
    "Picture",
    "Rulebook",
    "Ruling",
    "Situation",
    "as_listed",
    "as_text",
    "for_file",
    "how_to_play",
    "other_way",
    "repair",
    "the_referee",
]
