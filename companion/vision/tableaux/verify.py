"""From the cards in a picture to a verdict. This says what lies in each slot, and the game's judge does the rest."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game import Doubt, Face, Rules, Verdict, judge
from companion.game.cards import MAX_SIZE
from companion.game.text import counted, join_words
from companion.game.verdict import Finding, require_size
from companion.vision.faces.other_deck import SUGGESTIONS, other_deck
from companion.vision.flatten import card_width
from companion.vision.reader import read_cards
from companion.vision.seen import Deck, Picture, SeenCard, Verification
from companion.vision.tableaux.advice import MOVE_BACK, SPREAD_OUT, Cause, is_cut_off, poor_view
from companion.vision.tableaux.choice import Choice, choose
from companion.vision.tableaux.crowding import overlap, too_close
from companion.vision.tableaux.gaps import Shows, what_shows
from companion.vision.tableaux.groups import looks_played
from companion.vision.tableaux.slots import Content, Slots
from companion.vision.tableaux.table import Table
from companion.vision.tableaux.tuning import Tuning

# Two packs. The search for rows grows quickly with the number of cards.
MAX_CARDS = 110
_BY_PLACE = (Finding.WRONG_NUMBER, Finding.EMPTY)


def verify(picture: Picture, deck: Deck, rules: Rules, size: int | None = None) -> Verification:
    """Judge the tableau in a picture. With no size, it takes the size that it sees."""
    cards = read_cards(picture, deck)
    verified = verify_cards(cards, picture, rules, size)
    if verified.judgement.verdict is Verdict.COMPLETE or not (other := other_deck(picture, deck, cards)):
        return verified
    # Face-up cards of the other kind can pass for backs or courts, and nobody may be blamed for those.
    cards = [card if card.face and card.face.number else replace(card, face=None, sure=False) for card in cards]
    return replace(verify_cards(cards, picture, rules, size), advice=SUGGESTIONS[other], other_deck=other)


def verify_cards(cards: Sequence[SeenCard], picture: Picture, rules: Rules, size: int | None = None) -> Verification:
    """The same, for cards that were already read from this picture."""
    if size is not None:
        require_size(size)
    if not any(card.face for card in cards) or len(cards) > MAX_CARDS:
        return _no_verdict(cards, rules, size, _why_no_tableau(cards, picture, size))
    table = Table(cards)
    choices = choose(table, rules, size, lambda place: what_shows(picture, table, place) is Shows.TABLE)
    if len(choices) == 1:
        return _judged(choices[0], picture, table, rules, size)
    if not choices or not any(card.sure for card in cards):
        return _no_verdict(cards, rules, size, _why_no_tableau(cards, picture, size))
    remedy = "Show only its card, without the piles." if size == 1 else "Show only the one to check."
    rivals = tuple(_judged(choice, picture, table, rules, size) for choice in choices[: Tuning.most_offered])
    return replace(_no_verdict(cards, rules, size, f"More than one tableau would fit. {remedy}"), rivals=rivals)


def _judged(choice: Choice, picture: Picture, table: Table, rules: Rules, size: int | None) -> Verification:
    contents = Slots(picture, table, rules).settled(choice, size_assumed=size is None)
    slot_cards = tuple(lying.card if lying else None for lying in choice.fit.cards)
    tableau = [
        content.doubt(slot, card.face if card else None) if isinstance(content, Cause) else content
        for slot, (content, card) in enumerate(zip(contents, slot_cards, strict=True), 1)
    ]
    judgement = judge(tableau, rules)
    # Of a fanned row only the last card is whole, and it is not in the slot that it seems to be.
    overlapped = _overlapped(contents, choice, picture, table)
    out_of_place = overlapped and all(fault.reason in _BY_PLACE for fault in judgement.faults)
    if judgement.faults and (
        out_of_place
        or (not looks_played(choice.fit, rules) and overlap(picture, [*filter(None, slot_cards)], table.seen))
    ):
        return _no_verdict(table.seen, rules, size, SPREAD_OUT)
    advice = SPREAD_OUT if overlapped else _advice(contents, choice)
    return Verification(judgement, table.seen, slot_cards, size is None, advice)


def _overlapped(contents: Sequence[Content], choice: Choice, picture: Picture, table: Table) -> bool:
    """Whether cards lie on each other at a slot in doubt, and nothing plainer is the matter."""
    if {Cause.DARK, Cause.GLARE}.intersection(contents):
        return False
    # A row of overlapping cards is taken to be wider than it is, and may then seem to leave the picture.
    if Cause.CUT_OFF in contents and any(is_cut_off(picture, card) for card in table.seen):
        return False
    doubts = [place for place, held in zip(choice.fit.places, contents, strict=True) if isinstance(held, Cause)]
    near = [c.card for c in table.cards if any(abs(c.centre - at.centre) < Tuning.next_to_a_doubt for at in doubts)]
    return overlap(picture, near, table.seen)


def _advice(contents: Sequence[Content], choice: Choice) -> str | None:
    cause = next((cause for cause in Cause if cause in contents), None)
    if cause in (None, Cause.AMBIGUOUS) and choice.group.size < choice.fit.size - 1:
        return f"This looks like a tableau of {choice.group.size}, not {choice.fit.size}. Check the size."
    # Cards of an unknown kind look face down or unreadable, and so do coloured number cards to the standard deck.
    unread = (Cause.UNREAD, Cause.UNKNOWN)
    strange = sum(content is Face.BACK or content in unread for content in contents)
    if strange >= Tuning.strange_deck * len(contents) and strange > 2 and cause in (None, *unread):
        return "If these cards are face up, I don't know them. Choose the right deck, or teach me this one."
    if cause is None:
        return None
    slots = [slot for slot, content in enumerate(contents, 1) if content is cause]
    return cause.advice(f"{'slot' if len(slots) == 1 else 'slots'} {join_words(slots)}")


def _no_verdict(cards: Sequence[SeenCard], rules: Rules, size: int | None, advice: str) -> Verification:
    slots = size or min(max(len(cards), 1), MAX_SIZE)
    doubts = [Doubt(f"I can't tell where slot {slot} is.") for slot in range(1, slots + 1)]
    return Verification(judge(doubts, rules), tuple(cards), (None,) * slots, size is None, advice)


def _why_no_tableau(cards: Sequence[SeenCard], picture: Picture, size: int | None) -> str:
    count = sum(card.face is not None for card in cards)
    read = any(card.sure for card in cards)
    large = [card for card in cards if card_width(card.outline) > Tuning.near_enough]
    cut_off = any(is_cut_off(picture, card) for card in large)
    cause = poor_view(picture, cards)
    if cause is not Cause.DARK:
        if not read and too_close(picture, cards):
            return MOVE_BACK
        if len(cards) <= MAX_CARDS and overlap(picture, cards, cards):
            return SPREAD_OUT
    if cause:
        return f"I can't see {'a tableau' if count else 'any cards'}. {cause.advice()}"
    if cards and not read:
        remedy = "Check" if large else "Move the camera closer, and check"
        return f"I can't read any card here. {remedy} that the right deck is chosen."
    if not count:
        return "I can't see any cards. Aim at the tableau, and hold the camera still."
    if size and count < size:
        remedy = "Move the camera back, to get" if cut_off else "Get"
        return f"I see only {counted(count, 'card')} of {size}. {remedy} the whole tableau into the picture."
    return f"I see {counted(count, 'card')}, but no tableau. Lay it out in one row or two, away from other cards."
