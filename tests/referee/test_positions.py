"""Random positions, told in varied sentences, with every reply held against the turn logic and the judge."""

from dataclasses import dataclass
from random import Random

import pytest

from companion.game import Face, Rules, Verdict, judge, with_switches
from companion.game.cards import NUMBERS
from companion.game.deal import all_cards
from companion.game.turn import rule_on
from companion.referee import the_referee

RULES = [
    *map(Rules.of, ("regal", "standard", "kings", "numbers")),
    with_switches(Rules(), {"wild-move": "no"}),
    with_switches(Rules(), {"wild": "Q", "wild-finish": "except-last"}),
]
NUMBER_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
PEOPLE = [
    {"who": "I", "he": "I", "his": "my", "is": "am", "has": "have", "does": "do"},
    {"who": "Mia", "he": "she", "his": "her", "is": "is", "has": "has", "does": "does"},
    {"who": "Rufus", "he": "he", "his": "his", "is": "is", "has": "has", "does": "does"},
    {"who": "my son", "he": "he", "his": "his", "is": "is", "has": "has", "does": "does"},
]
SIZES = ["{he} {is} on {size} cards", "{he} only {has} {size} slots", "{he} {is} down to {size} cards"]
FACE_DOWN = ["{his} {slot} is still face down", "slot {slot} is face down", "{his} {slot} spot is empty"]
FACE_UP = ["{he} already {has} {his} {slot}", "{his} {slot} is already face up", "slot {slot} is filled"]
WILD_IN = ["{he} {has} {a} in slot {slot}", "there is {a} in {his} {slot} spot", "{a} is covering {his} {slot}"]
HELD = ["{who} drew {a}", "{who} just got {a}", "{who} flipped {a}", "{who} picked up {a}", "{who} turned over {a}"]
OFFERED = ["Grandpa threw away {a}", "there is {a} on the discard pile", "the top discard is {a}"]
# Each question with its reply for a card that has a place.
ON_THE_HAND = {
    "can {he} play it?": True,
    "{is} {he} allowed to use it?": True,
    "{does} {he} keep going?": True,
    "does it go anywhere?": True,
    "is {his} turn over?": False,
    "{does} {he} have to discard it?": False,
    "does that end {his} turn?": False,
    "so {he} can play it, right?": True,
    "can {he} throw it away?": False,
}
ON_A_DISCARD = {"can {who} take it?": True, "{is} {who} allowed to pick it up?": True}
ON_A_WIN = {"did {he} win?": True, "{has} {he} won the round?": True, "{is} {he} finished?": True}


@dataclass
class Teller:
    random: Random
    person: dict

    def card(self, face):
        word = NUMBER_WORDS[face.number - 1] if face.number and self.random.random() < 0.3 else face.noun
        return f"{'an' if word[0] in 'ae8' else 'a'} {word}"

    def says(self, ways, face=Face.ONE, **blanks):
        return self.random.choice(list(ways)).format(a=self.card(face), **self.person, **blanks)

    def story(self, facts, question):
        text = self.random.choice([". ", ", ", " and "]).join(facts) + self.random.choice([". ", ", ", " "]) + question
        return text if self.random.random() < 0.7 else text.lower().replace(",", "").rstrip("?")

    def slot(self, slot, card):
        ways = FACE_DOWN if card is Face.BACK else FACE_UP if card.number else WILD_IN
        return self.says(ways, card, slot=slot)


def a_turn(random):
    rules, teller, size = random.choice(RULES), Teller(random, random.choice(PEOPLE)), random.randint(2, 10)
    tableau = [random.choice([Face.BACK, Face.BACK, number, *sorted(rules.wild)[:1]]) for number in NUMBERS[:size]]
    tableau[random.randrange(size)] = Face.BACK
    card = random.choice(all_cards(rules, 2))
    told = {card.number or tableau.index(Face.BACK) + 1, random.randint(1, size)}
    facts = [teller.slot(slot, tableau[slot - 1]) for slot in sorted(told) if slot <= size]
    facts += [teller.says(SIZES, size=size)] * (size < 10)
    random.shuffle(facts)
    if offered := random.random() < 0.25:
        first, *rest = facts
        named = first.replace(f"{teller.person['he']} ", f"{teller.person['who']} ", 1)
        if named == first and teller.person["who"] != "I":
            return a_turn(random)
        facts = [named, *rest, teller.says(OFFERED, card)]
    else:
        facts.insert(random.choice([0, len(facts)]) if teller.person["who"] == "I" else 0, teller.says(HELD, card))
    question, if_it_fits = random.choice(list((ON_A_DISCARD if offered else ON_THE_HAND).items()))
    fits = bool(rule_on(card, tableau, rules).slots)
    return rules, teller.story(facts, teller.says([question])), fits == if_it_fits


def a_win(random):
    rules, teller, size = random.choice(RULES), Teller(random, random.choice(PEOPLE)), random.randint(2, 10)
    tableau, slot = list(NUMBERS[:size]), random.randint(1, size)
    tableau[slot - 1] = odd = random.choice([Face.BACK, NUMBERS[slot - 1], *sorted(rules.wild)])
    facts = [teller.says(["{who} {is} on {size} cards", "{who} {has} {size} cards"], size=size)]
    if odd.number:
        facts.append(teller.says(["all {his} cards are face up", "everything is face up with no wilds"]))
    else:
        facts += [teller.slot(slot, odd), teller.says(["everything else is face up", "the rest are face up"])]
    complete = judge(tableau, rules).verdict is Verdict.COMPLETE
    return rules, teller.story(facts, teller.says(ON_A_WIN)), complete


@pytest.mark.parametrize("count", [150, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("position", [a_turn, a_win])
def test_no_reply_differs_from_the_turn_logic(position, count):
    random, wrong, replied = Random(count), [], 0
    for rules, text, truth in (position(random) for _ in range(count)):
        reply = next((ruling.reply for ruling in the_referee().ask(text, rules)), None)
        replied += reply is not None
        wrong += [(rules.preset, text)] * (reply is (not truth))
    assert not wrong
    assert replied >= 0.9 * count
