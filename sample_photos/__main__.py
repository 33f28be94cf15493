"""Redraw the sample pictures: python -m sample_photos"""

import json
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from companion.game import Face, Verdict, parse_cards
from sample_photos.layouts import Laid, tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import STANDARD, Shot, photograph

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Sample:
    name: str
    cards: str
    verdict: Verdict
    bad_slots: list[int]
    table: str
    shot: Shot
    others: list[Laid] = field(default_factory=list)

    @property
    def rules(self) -> str:
        return "regal" if self.name.startswith("numbers") else "standard"


_PILES = [Laid(Face.BACK, 470, -10, 8), Laid(Face.KING, 480, 105, -12)]
SAMPLES = (
    Sample("complete", "A 2 3 4 5 6 7 8 9 10", Verdict.COMPLETE, [], "walnut", Shot(tilt=20, turn=3), _PILES),
    Sample("swapped", "A 2 4 3 5 6 7 8 9 10", Verdict.INCOMPLETE, [3, 4], "felt", Shot(turn=-4)),
    Sample("wild", "A 2 J 4 5 6 7", Verdict.COMPLETE, [], "pine", Shot(tilt=30, turn=184)),
    Sample("face-down", "A 2 3 4 5 6 ? 8 9 10", Verdict.INCOMPLETE, [7], "walnut", Shot(tilt=25)),
    Sample("numbers-complete", "1 2 3 4 5 6 7 8 9 10", Verdict.COMPLETE, [], "felt", Shot(turn=2)),
    Sample("numbers-wild", "1 2 W 4 5 6 7 8", Verdict.INCOMPLETE, [3], "walnut", Shot(tilt=25, turn=-5)),
)


def main() -> None:
    labels = []
    for seed, sample in enumerate(SAMPLES):
        deck = NumberCards() if sample.rules == "regal" else STANDARD
        scene = photograph([*tableau(sample.cards, seed=seed), *sample.others], deck, sample.table, sample.shot, seed)
        Image.fromarray(scene.picture[..., ::-1]).save(FOLDER / f"{sample.name}.jpg", quality=72, optimize=True)
        labels.append(
            {
                "photo": f"{sample.name}.jpg",
                "rules": sample.rules,
                "faces": parse_cards(sample.cards),
                "verdict": sample.verdict,
                "bad_slots": sample.bad_slots,
            }
        )
    lines = ",\n".join(f"  {json.dumps(label)}" for label in labels)
    (FOLDER / "labels.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
