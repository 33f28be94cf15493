"""Adding cards to a deck. A lesson is kept whole or not at all."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.game import Face, Refusal, parse_cards
from companion.game.cards import NUMBERS
from companion.game.refusal import Why
from companion.game.text import counted, join_words, quoted
from companion.vision.faces.built_in import nearest_built_in
from companion.vision.seen import Outline, Picture
from companion.vision.teaching.crops import HOLD_STILL, cut_card, decode_crops, edge_blur, is_blank
from companion.vision.teaching.deck_file import MAX_CARDS, BuiltIn, DeckFile, TaughtCard, write_deck_file
from companion.vision.teaching.shelf import built_in, changing, deck_name, deck_path, load_deck, name_faces
from companion.vision.teaching.tuning import Tuning
from companion.vision.teaching.warnings import renamings, warnings_about
from companion.vision.teaching.whole_cards import close_up_card, whole_cards

# For judging a picture in which the cards were not found: its long side, and the blur in those pixels.
_OVERVIEW = 640
_RUN = re.compile(r"\b(\w+)\s+to\s+(\w+)", re.IGNORECASE)
_IN_ORDER = (*NUMBERS, Face.JACK, Face.QUEEN, Face.KING)


@dataclass(frozen=True)
class Lesson:
    deck: str
    cards: tuple[TaughtCard, ...]
    known: dict[Face, int]
    """How many examples of each face the deck has now."""
    warnings: tuple[str, ...]

    @property
    def learned(self) -> tuple[Face, ...]:
        return tuple(card.face for card in self.cards)

    @property
    def summary(self) -> str:
        faces = name_faces(dict.fromkeys(self.learned, 1))
        return f"{quoted(self.deck)} learned {counted(len(self.learned), 'card')}: {faces}."

    @property
    def missing(self) -> list[Face]:
        return [face for face in NUMBERS if face not in self.known]


def faces_to_teach(typed: str) -> list[Face]:
    """Typed cards, among which a run may be shortened: "ace to king", "1 to 10 W G back"."""
    faces = parse_cards(_RUN.sub(_spelled_out, typed))
    if not faces or None in faces:
        problem = "An empty slot cannot be taught." if faces else "No faces were named."
        raise Refusal(problem, 'Name each card that the photos show, such as "1 2 3 W G back".')
    return [face for face in faces if face]


def _spelled_out(run: re.Match[str]) -> str:
    first, last = (parse_cards(end)[0] for end in run.groups())
    if first not in _IN_ORDER or last not in _IN_ORDER[_IN_ORDER.index(first) :]:
        raise Refusal(f"{quoted(run[0])} is no run of cards.", 'Name the lower card first, as in "ace to king".')
    return " ".join(_IN_ORDER[_IN_ORDER.index(first) : _IN_ORDER.index(last) + 1])


def cut_cards(pictures: Iterable[tuple[str, Picture]], faces: Sequence[Face]) -> list[TaughtCard]:
    """The cards of all the pictures, in reading order. Each picture comes with the name that messages call it by."""
    cards: list[TaughtCard] = []
    counts, unfit = [], None
    for label, picture in pictures:
        outlines = cards_in(picture, label, promised=True)
        counts.append((label, len(outlines)))
        for number, (outline, face) in enumerate(zip(outlines, faces[len(cards) :], strict=False), 1):
            try:
                cards.append(cut_card(picture, outline, face, f"Card {number} in {label}"))
            except Refusal as refusal:
                unfit = unfit or refusal
    found = sum(count for _, count in counts)
    if unfit or found != len(faces):
        shown = join_words(f"{count} in {label}" for label, count in counts[:10])
        raise unfit or Refusal(
            f"You named {counted(len(faces), 'card')}, but I found {shown}.",
            "Name every whole card in view, and lay them a finger apart on a plain table.",
        )
    return cards


def cards_in(picture: Picture, label: str, *, promised: bool = False) -> list[Outline]:
    """The whole cards in reading order: at least one. A photo promises a card, and a camera's frame does not."""
    if outlines := whole_cards(picture) or (close_up_card(picture) if promised else []):
        return outlines
    scale = _OVERVIEW / max(picture.shape)
    size = [max(round(side * scale), 1) for side in picture.shape[1::-1]]
    overview = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    if is_blank(overview):
        raise Refusal(f"I found no card in {label}: it looks blank.", "Point the camera at the cards, in good light.")
    if edge_blur(overview) > Tuning.max_overview_blur:
        raise Refusal(f"I found no card in {label}: it is too blurred.", HOLD_STILL)
    raise Refusal(f"I found no whole card in {label}.", "Show each card whole, with some table all round it.")


def add_card(name: str, decks_folder: Path, picture: Picture, outline: Outline, face: Face) -> Lesson:
    """Teach one card that was misread or in doubt during a check."""
    return learn(name, decks_folder, [cut_card(picture, outline, face, "That card")])


def unlearn(lesson: Lesson, decks_folder: Path) -> None:
    """Forget the cards of this lesson, and keep whatever else the deck has been taught."""
    path = deck_path(lesson.deck, decks_folder)
    with changing(decks_folder):
        if deck := load_deck(lesson.deck, decks_folder):
            if kept := tuple(card for card in deck.cards if card not in lesson.cards):
                write_deck_file(path, DeckFile(deck.name, deck.extends, kept))
            else:
                path.unlink()


def learn(
    name: str, decks_folder: Path, cards: Sequence[TaughtCard], *, replace: bool = False, extends: BuiltIn | None = None
) -> Lesson:
    """With `replace`, earlier examples of these faces are forgotten. Without `extends`, the cards decide that."""
    name = deck_name(name)
    path = deck_path(name, decks_folder)
    fresh = tuple(dict.fromkeys(cards))
    with changing(decks_folder):
        before = load_deck(name, decks_folder)
        earlier = before.cards if before else ()
        # The same photo taught again corrects what its cards were called.
        again, replaced = {card.png: card.face for card in fresh}, {card.face for card in fresh if replace}
        kept = [card for card in earlier if card.png not in again and card.face not in replaced]
        renamed = [(card.face, again[card.png]) for card in earlier if again.get(card.png, card.face) is not card.face]
        every = (*kept, *fresh)
        if len(every) > MAX_CARDS:
            raise Refusal(
                f"A deck holds at most {MAX_CARDS} cards, and this would make {len(every)}.",
                "Replace the earlier examples of these faces, or remove the deck and teach it again.",
                reason=Why.DECK_FULL,
                subject=name,
            )
        faces, crops = [card.face for card in every], decode_crops(every, path)
        extends = built_in(name) or extends or nearest_built_in(faces, crops) or (before.extends if before else "regal")
        deck = DeckFile(before.name if before else name, extends, every)
        warnings = (*renamings(renamed), *warnings_about(faces, crops, extends, first_new=len(kept)))
        write_deck_file(path, deck)
    known = {face: faces.count(face) for face in Face if face in faces}
    return Lesson(deck.name, tuple(cards), known, warnings)
