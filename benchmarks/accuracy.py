"""How often drawn cards in unseen typefaces are read right: python -m benchmarks.accuracy numbers|standard"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

# First, so that it can limit NumPy's threads as the app does.
import companion  # noqa: F401

# isort: split
import cv2
import numpy as np

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision import SeenCard, read_cards
from companion.vision.faces import CROP
from companion.vision.faces.built_in import built_in_deck
from companion.vision.faces.taught.deck import TaughtDeck
from companion.vision.flatten import flatten
from companion.vision.seen import Picture
from sample_photos.designs import Design
from sample_photos.layouts import Laid
from sample_photos.scenes import Scene, Shot, photograph
from sample_photos.standard_cards import StandardCards
from sample_photos.tables import TABLES
from sample_photos.typefaces import Typeface, unseen, unseen_names

# What is laid out in each scene, by the row of the report that it counts in.
_LAID: dict[str, dict[str, list[str]]] = {
    "numbers": {
        "1 to 10": [*NUMBERS],
        "words": ["WILD", "GARBAGE"],
        "backs": ["BACK"],
        "no faces": ["0", "11", "12", "-1", "-2", "PICTURE"],
    },
    "standard": {"ace to king": [*NUMBERS, "J", "Q", "K"], "backs": ["BACK"]},
}
_OUTCOMES = ("right", "unsure", "missed", "wrong")
_COLUMNS = 7


def _scene(kind: str, typeface: Typeface, texts: list[str], seed: int, photo: int = 0) -> Scene:
    """The seed chooses the deck, and with `photo` the table and the camera."""
    chance = random.Random(seed)
    draw: Callable[[str, int], Picture]
    if kind == "numbers":
        design = Design.by_chance(typeface, seed)
        draw = lambda text, variant: design.printed(text, variant)[0]  # noqa: E731
    else:
        cards = StandardCards(chance.random() < 0.3, chance.random() < 0.3, lettering=typeface.lettering)
        draw = lambda text, variant: cards(Face(text), variant)  # noqa: E731
    chance = random.Random(f"{seed} {photo}") if photo else chance
    laid = [
        Laid(Face.BACK, 77 * (n % _COLUMNS), 102 * (n // _COLUMNS), chance.uniform(-5, 5) + chance.choice((0, 180)))
        for n in range(len(texts))
    ]
    tilt, fill, light, blur = (chance.uniform(*span) for span in ((0, 35), (0.55, 0.9), (0.6, 1.05), (0.5, 1.2)))
    shot, coming = Shot((1600, 900), tilt, fill=fill, light=light, blur=blur, noise=3), iter(texts)
    scene = photograph(laid, lambda _, variant: draw(next(coming), variant), chance.choice(TABLES), shot, seed)
    encoded = cv2.imencode(".jpg", scene.picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return Scene(np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8), scene.cards)


def _outcomes(scene: Scene, texts: list[str], seen: list[SeenCard]) -> Iterator[tuple[str, SeenCard | None]]:
    for text, true in zip(texts, scene.cards, strict=True):
        card = next((one for one in seen if cv2.pointPolygonTest(true.outline, one.centre.tolist(), False) > 0), None)
        if card is None or not card.sure:
            yield "unsure" if card else "missed", card
        else:
            yield "right" if card.face == text else "wrong", card


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=list(_LAID))
    parser.add_argument("--tuning", action="store_true", help="use the typefaces that thresholds may be tuned on")
    parser.add_argument("--decks", type=int, default=4, help="designs for each typeface")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=Path, help="save each card that is not read right in this folder")
    parser.add_argument("--taught", action="store_true", help="teach each deck its 1 to 10 from another photo first")
    options = parser.parse_args()
    deck = built_in = built_in_deck("regal" if options.kind == "numbers" else "standard")
    rows, texts = map(list, zip(*((row, t) for row, some in _LAID[options.kind].items() for t in some), strict=True))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    whole, phantoms, names = 0, 0, unseen_names()[not options.tuning :: 2] * options.decks
    for number, name in enumerate(names):
        # The templates were cut from designs with far lower seeds.
        seed = 1_000_000 * options.seed + number
        scene = _scene(options.kind, unseen(name), texts, seed)
        if options.taught:
            shown = _scene(options.kind, unseen(name), [*NUMBERS], seed, photo=1)
            deck = TaughtDeck(NUMBERS, [flatten(shown.picture, card.outline, CROP) for card in shown.cards], built_in)
        seen = read_cards(scene.picture, deck)
        outcomes, found = zip(*_outcomes(scene, texts, seen), strict=True)
        whole += set(outcomes[: len(NUMBERS)]) == {"right"}
        phantoms += sum(card.sure and card.face is not Face.BACK and card not in found for card in seen)
        for row, text, outcome, card, true in zip(rows, texts, outcomes, found, scene.cards, strict=True):
            counts[row][outcome] += 1
            if outcome == "wrong":
                print(f"Wrong: {text} was read as {card.face}, in deck {number} ({name}).")
            if options.faults and (outcome == "wrong" or (outcome != "right" and row != "no faces")):
                options.faults.mkdir(parents=True, exist_ok=True)
                file = options.faults / f"{outcome} {text} {name} {number}.png"
                file.write_bytes(cv2.imencode(".png", flatten(scene.picture, true.outline, (120, 168), 8))[1].tobytes())
    print(f"{'':12}{'cards':>8}" + "".join(f"{outcome:>8}" for outcome in _OUTCOMES))
    for row, count in counts.items():
        print(f"{row:12}{count.total():8}" + "".join(f"{count[outcome] / count.total():8.1%}" for outcome in _OUTCOMES))
    print(f"All of 1 to 10 were right in {whole} of {len(names)} decks. Sure faces where no card lies: {phantoms}.")


if __name__ == "__main__":
    main()
