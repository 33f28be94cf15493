"""Rulings on the very cards in a question, by the same turn logic and judge that `move` and `check` use."""

from dataclasses import replace

from companion.game.cards import MAX_SIZE, Face
from companion.game.text import counted, join_words
from companion.game.turn import Move, Reason, rule_on
from companion.game.verdict import Verdict, judge
from companion.referee.ruling import Finding, Picture
from companion.referee.scene import LIFT, Scene, the_wild
from companion.referee.situation import Situation
from companion.referee.story.asks import Ask, Story
from companion.referee.story.position import Source
from companion.referee.story.wanted import OF_A_PLACED_WILD, WINNING, Action, Wanted, readings, told_position

_RULE_BEHIND = {
    Reason.OWN_SLOT: "chain.own-slot",
    Reason.DISPLACES_WILD: "wild-move.displace",
    Reason.WILD: "wild-place.any-slot",
    Reason.GARBAGE: "garbage-card.what-it-does",
    Reason.DUPLICATE: "duplicate.ends-turn",
    Reason.TOO_HIGH: "too-high.no-slot",
    Reason.WILD_STAYS: "wild-move.displace",
    Reason.NO_ROOM: "discard-wild.no-room",
}


def rule_on_ask(story: Story, ask: Ask, situation: Situation) -> Finding | None:
    for position, wanted in readings(story, ask, situation.rules):
        if (scene := Scene.of(position, situation)) and (finding := _rule(scene, wanted)):
            return finding
    return None


def rule_on_story(story: Story, situation: Situation, *, winning: bool) -> Finding | None:
    """What follows from the position, with no Yes or No."""
    told = told_position(story, situation.rules)
    if told is None or not (told.others_up if winning else told.hand and (told.slots or told.size or not story.asks)):
        return None
    if not winning and told.hand and not (told.hand.number or told.slots):
        return None  # With nothing but a wild or garbage to go by, the rule in general says more.
    scene = Scene.of(told, situation)
    return rule_on_scene(scene, winning=winning) if scene else None


def rule_on_scene(scene: Scene, *, winning: bool) -> Finding | None:
    finding = _rule(scene, Wanted(Action.WIN if winning else Action.PLAY))
    return replace(finding, reply=None) if finding else None


def _rule(scene: Scene, wanted: Wanted) -> Finding | None:
    if wanted.action in WINNING:
        return _on_a_win(scene, wanted)
    if wanted.action in OF_A_PLACED_WILD:
        return _on_a_placed_wild(scene, wanted)
    if wanted.action is Action.REPLACE:
        told = scene.told
        wilds = [slot for slot, card in told.slots.items() if card in scene.rules.wild]
        if told.hand and told.hand.number:
            scene = _with_a_wild_in(scene, wanted.target or told.hand.number)
        elif len(wilds) == 1 and told.source in (Source.DRAWN, Source.LIFTED):
            wanted = replace(wanted, target=wilds[0])
        else:
            return None
    if not (move := scene.move) or (wanted.action is Action.ANYHOW and move.slots):
        return None
    if both := _both_outcomes(scene, move, wanted):
        return replace(both, depends=True)
    return (_on_a_discard if scene.told.source is Source.DISCARDS else _on_the_hand)(scene, move, wanted)


def _with_a_wild_in(scene: Scene, slot: int) -> Scene:
    """Whoever asks "can my 4 replace the wild?" takes for granted that it lies in slot 4."""
    told, wilds = scene.told, scene.situation.wilds
    if not wilds or any(card in wilds for card in told.slots.values()):
        return scene
    wild = next((card for card in told.showing if card in wilds), wilds[0])
    return replace(scene, told=replace(told, slots={min(slot, scene.size): wild} | told.slots))


def _both_outcomes(scene: Scene, move: Move, wanted: Wanted) -> Finding | None:
    """Where a fact that nobody gave decides it, or one that could not be read."""
    told, slot, rules, standings = scene.told, move.card.number, scene.rules, scene.situation.standings
    if slot is None or slot > scene.size or (slot in told.slots and not told.doubtful):
        return None
    if wanted.action in (Action.KEEP, Action.MUST_TAKE) or wanted.target not in (None, slot):
        return None
    short = [seat for seat in standings.playing if seat.size < slot] if standings and not scene.size_known else []
    if short:
        sizes = join_words(f"{seat.called} is on {seat.size}" for seat in short)
        says = f"It depends on whose card it is. The {slot} can be played in a tableau of {slot} cards or more. "
        return scene.finding("too-high.no-slot", f"{says}{sizes}, and would have to discard it.", None, [slot])
    bare = not (
        told.size or told.largest or scene.seat or told.slots or wanted.target or told.source is not Source.DRAWN
    )
    wild_somewhere = told.others_up and any(card in rules.wild for card in scene.unplaced)
    if not (told.doubtful or wild_somewhere or (bare and wanted.action in (Action.PLAY, Action.GO_ON, Action.STOP))):
        return None
    open_to_it = "face down or holds a wild" if rules.wild and rules.wild_move else "face down"
    missing = "" if scene.size_known or slot == 1 else ", or there is no such slot"
    says = (
        f"It depends on slot {slot}. If that is {open_to_it}, the {slot} goes there and the turn goes on. "
        f"If it has its {slot} already{missing}, the card has no place."
    )
    return scene.finding(
        "draw-choice.either-pile" if told.source is Source.DISCARDS else "chain.own-slot", says, None, [slot]
    )


def _on_the_hand(scene: Scene, move: Move, wanted: Wanted) -> Finding:
    card, action, target, source = move.card, wanted.action, wanted.target, scene.told.source
    answer, reply = _RULE_BEHIND[move.reason], _reply(scene, move, action)
    says, marked = f"{scene.where(move)} {scene.what_next(move)}", move.slots or _own_slot(card)
    if move.reason is Reason.OWN_SLOT and card.number == scene.told.size != MAX_SIZE:
        answer = "too-high.no-slot"  # Whoever names both doubts that the slot is still there.
    elif move.reason is Reason.OWN_SLOT and source is Source.LIFTED:
        answer = "chain.lifted-card"
    elif move.reason is Reason.WILD and source is Source.PUSHED_OUT:
        answer = "wild-move.replay"

    if action is Action.AS_WILD and card not in move.rules.wild:
        says = f"The {card.noun} is not wild. {says}"
    elif move.ends_turn:
        says = f"Nobody keeps a card in hand. {says}" if action is Action.KEEP else says
    elif target and wanted.must and not card.number:
        reply = move.slots == (target,)
    elif target and target not in move.slots:
        answer, refusal = _not_there(scene, move, target)
        reply, says = False, f"{refusal} {says}"
    elif target and not card.number:
        says, marked = f"{the_wild(card)} may go in slot {target}. {LIFT}", (target,)
    elif card.number and (wanted.elsewhere or (action is Action.REPLACE and not reply)):
        answer = "wild-move.displace" if action is Action.REPLACE else "misplaced-card.other-slot"
        reply, says = False, f"A number goes only in its own slot. {says}"
    elif not move.displaces_wild and (
        action in (Action.KEEP, Action.DISCARD) or (action is Action.PLAY and wanted.must)
    ):
        for_a_wild = "wild-place.keep" if action is Action.KEEP else "discard-wild.throw-away"
        answer = answer if source is Source.PUSHED_OUT else "chain.must-place" if card.number else for_a_wild
        says = f"A card that has a place is played. {says}"
    return scene.finding(answer, says, reply, marked, *_assumed(scene, move))


def _reply(scene: Scene, move: Move, action: Action) -> bool | None:
    fits = bool(move.slots)
    match action:
        case Action.GO_ON | Action.STOP if move.finishes and scene.whole:
            return None
        case Action.PLAY | Action.TAKE | Action.GO_ON:
            return fits
        case Action.STOP | Action.DISCARD | Action.USELESS:
            return not fits
        case Action.REDRAW | Action.HOLD:
            # With a card that fits, "another card" may be the one that is lifted, and "keep" may mean play.
            return None if fits else False
        case Action.AS_WILD:
            return move.reason is Reason.WILD
        case Action.DUPLICATE:
            return move.reason in (Reason.DUPLICATE, Reason.WILD_STAYS)
        case Action.TOO_HIGH:
            return move.reason is Reason.TOO_HIGH
        case Action.REPLACE:
            return move.displaces_wild
    return False


def _on_a_discard(scene: Scene, move: Move, wanted: Wanted) -> Finding | None:
    marked = move.slots or _own_slot(move.card)
    if wanted.action is Action.MUST_TAKE or (wanted.must and wanted.action is Action.PLAY):
        says = "Taking the discard is a choice: the draw pile is always open instead."
        return scene.finding("draw-choice.optional", says, False, marked)
    if wanted.action not in (Action.TAKE, Action.PLAY, Action.REPLACE, Action.DUPLICATE):
        return None
    if wanted.target not in (None, *move.slots) or wanted.elsewhere:
        return None
    taking = "It may be taken from the discards." if move.may_take else "A discard may be taken only to be placed."
    answer = "discard-wild.take" if move.card in move.rules.wild else "draw-choice.either-pile"
    says, reply = f"{scene.where(move)} {taking}", _reply(scene, move, wanted.action)
    return scene.finding(answer, says, reply, marked, *_assumed(scene, move))


def _on_a_placed_wild(scene: Scene, wanted: Wanted) -> Finding | None:
    """Whether it may be played again, or moved."""
    told, move, rules = scene.told, scene.move, scene.rules
    if move and told.source is Source.PUSHED_OUT:
        action = Action.DISCARD if wanted.action is Action.LOST else Action.PLAY
        return _on_the_hand(scene, move, replace(wanted, action=action)) if rules.wild_move else None
    wilds = [(slot, card) for slot, card in told.slots.items() if card in rules.wild]
    if move and move.displaces_wild:
        again = rule_on(told.slots[move.slots[0]], move.after(move.slots[0]), rules)
        reply = wanted.target in again.slots if wanted.target else bool(again.slots)
        refusal = f"{_not_there(scene, again, wanted.target)[1]} " if wanted.target and not reply else ""
        says = f"{refusal}{scene.where(move)} {scene.what_next(move)}"
        return scene.finding("wild-move.replay", says, reply != (wanted.action is Action.LOST), move.slots)
    if wanted.action is not Action.MOVE or len(wilds) != 1 or told.hand in rules.wild:
        return None
    ((slot, wild),) = wilds
    stays = f"moves only when the real {slot} pushes it out" if rules.wild_move else "stays for the rest of the deal"
    return scene.finding("wild-move.at-will", f"The {wild.noun} in slot {slot} {stays}.", False, [slot])


def _on_a_win(scene: Scene, wanted: Wanted) -> Finding | None:
    told, rules = scene.told, scene.rules
    lying = [*told.slots.values(), *told.showing]
    early = (told.size or told.largest or 0) > rules.finish and not told.two_sizes
    if wanted.action is Action.WIN_GAME and early and not scene.whole:
        says = f"The game is won only by completing a tableau of {counted(rules.finish, 'card')}."
        return scene.finding("game-end.win-game", says, False, [])
    if Face.BACK not in lying and told.room is None and not scene.watched and any(not card.number for card in lying):
        # Somebody who asks whether a wild spoils their win means that the rest is face up.
        scene = replace(scene, told=(told := replace(told, others_up=True)))
    move = scene.move if told.source is not Source.DISCARDS else None
    # A number is in hand, and nobody said whether the last face-down card, or the wild, lies in its slot.
    unknown = told.hand and told.hand.number and told.hand.number not in told.slots
    guessed = unknown and (told.room == 1 or scene.unplaced)
    decided = scene.whole or Face.BACK in lying or scene.falls_short
    if guessed or not decided or not (move or lying or told.others_up or told.room):
        return None
    tableau = scene.played
    judged, last = judge(tableau, rules), rules.is_last_round(scene.size)
    complete = judged.verdict is Verdict.COMPLETE
    wild = next((card for card in tableau if card in rules.wild), None)
    garbage = next((card for card in tableau if card and rules.is_garbage(card)), None)
    depends = wild and not scene.size_known and rules.wild_may_stay(rules.finish) != rules.wild_may_stay(MAX_SIZE)
    if (
        depends
        or (complete and told.hedged)
        or (wanted.action is Action.MUST_REPLACE and (not wild or Face.BACK in tableau))
    ):
        return None

    known = [fault.why for fault in judged.faults if fault.slot in told.slots]
    if complete:
        filled = f"The {wild.noun} may stay, so every slot is filled" if wild else "Every slot has its number"
        says = f"{filled}, and that wins the {'game' if last else 'deal'}."
    else:
        unnamed = "A card is still face down." if Face.BACK in tableau else "Every slot needs its real number."
        unnamed = f"The {garbage.noun} is not wild, and never fills a slot." if garbage else unnamed
        says = f"{' '.join(known[:2]) or unnamed} The tableau is not complete, so play goes on."
    says = f"{scene.where(move)} {says}" if move and (move.slots or not complete) else says
    answer = (
        "wild-finish.win-with-wild"
        if (wild or garbage not in (None, Face.GARBAGE)) and Face.BACK not in tableau
        else "round-end.complete"
    )
    answer = "game-end.win-game" if complete and last and not wild else answer
    reply: bool | None = complete != (wanted.action is Action.MUST_REPLACE)
    if wanted.action is Action.WIN_GAME:
        answer = "wild-finish.last-round" if wild and last else "game-end.win-game" if complete or last else answer
        reply = complete and last if scene.size_known or not complete else None
        says += f" The game is won with {counted(rules.finish, 'card')}." * (complete and not last)
    reply = False if wanted.at_once and rules.last_turn and wanted.action is not Action.MUST_REPLACE else reply
    notes = ["The others still get their last turn, and may finish too."] * (complete and rules.last_turn)
    marked = [fault.slot for fault in judged.faults] or [slot.slot for slot in judged.slots if slot.face in rules.wild]
    finding = scene.finding(answer, says, reply, marked, *notes)
    return replace(finding, picture=Picture(tableau, frozenset(marked)), hand=None)


def _not_there(scene: Scene, move: Move, slot: int) -> tuple[str, str]:
    """The rule against a slot that the card may not go in, and why."""
    if slot > scene.size:
        return "too-high.no-slot", scene.no_slot(slot)
    if move.card.number:
        wild = move.tableau[slot - 1] in move.rules.wild
        return "wild-move.displace" if wild else "misplaced-card.other-slot", f"Slot {slot} takes no other number."
    return "wild-place.face-up-slot", f"Slot {slot} is face up already, and a wild needs a face-down slot."


def _own_slot(card: Face) -> tuple[int, ...]:
    return (card.number,) if card.number else ()


def _assumed(scene: Scene, move: Move) -> list[str]:
    unknown = move.reason is Reason.OWN_SLOT and move.slots[0] not in scene.told.slots and scene.size > 1
    return [f"If slot {move.card} has its {move.card} already, this one has no place."] * unknown
