"""How well and how quickly the referee answers questions that it has not learned from: python -m benchmarks.referee."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

from companion.game import Rules
from companion.referee.referee import SURE, Referee

_NONE = "-"
DISPUTES = Path(__file__).with_name("disputes.txt")
MORE_DISPUTES = Path(__file__).with_name("more-disputes.txt")


@dataclass
class Tally:
    on_topic: int = 0
    topic_first: int = 0
    topic_among_three: int = 0
    answer_first: int = 0
    off_topic: int = 0
    declined: int = 0


def labelled_questions() -> list[tuple[str, str]]:
    lines = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
    return [(label, question) for label, _, question in (line.partition(" | ") for line in lines if line[0] != "#")]


def tally(referee: Referee) -> Tally:
    count = Tally()
    for label, question in labelled_questions():
        rulings = referee.ask(question, Rules())
        if label == _NONE:
            count.off_topic += 1
            count.declined += not rulings
            continue
        topic, key = label.split(".")
        topics = [ruling.topic for ruling in rulings]
        count.on_topic += 1
        count.topic_first += topics[:1] == [topic]
        count.topic_among_three += topic in topics
        count.answer_first += topics[:1] == [topic] and rulings[0].key == key
    return count


@dataclass
class Settled:
    yes_or_no: int = 0
    replied: int = 0
    wrong_reply: int = 0
    about_the_game: int = 0
    on_topic: int = 0
    wrong_topic: int = 0


def disputes(path: Path) -> list[list[str]]:
    """The preset, the reply, the accepted topics and the words of each."""
    return [line.split(" | ", 3) for line in path.read_text("utf-8").splitlines() if line[0] != "#"]


def settled(referee: Referee, path: Path = DISPUTES) -> Settled:
    """Only a first ruling that is sure counts, for good or ill."""
    count = Settled()
    for preset, reply, topics, text in disputes(path):
        count.yes_or_no += reply != _NONE
        count.about_the_game += topics != _NONE
        for ruling in referee.ask(text, Rules.of(preset))[:1]:
            if ruling.sure:
                count.on_topic += ruling.topic in topics.split()
                count.wrong_topic += ruling.topic not in topics.split()
                count.replied += ruling.headline.lower() == reply
                count.wrong_reply += reply != _NONE and ruling.headline.lower() not in ("", reply)
    return count


def cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def main() -> None:
    Referee()  # The index may have to be made first.
    asked = [(text, Rules.of(preset)) for preset, _, _, text in disputes(DISPUTES)]
    print(f"Opening the rulebook    {cpu_ms(Referee):.0f} ms of CPU, once")
    re.purge()
    print(f"A first question        {cpu_ms(Referee().ask, *asked[0]):.0f} ms of CPU, with no pattern compiled yet")
    referee = Referee()
    re.purge()
    print(f"Compiling the patterns  {cpu_ms(referee.prepare):.0f} ms of CPU, once")
    times = [cpu_ms(referee.ask, *question) for question in asked]
    print(
        f"One question            {median(times):.1f} ms of CPU at the median, "
        f"{quantiles(times, n=100)[-1]:.1f} at the 99th percentile, {max(times):.1f} at worst"
    )
    count = tally(referee)
    for name, right, total in (
        ("Right topic first", count.topic_first, count.on_topic),
        ("Right topic among three", count.topic_among_three, count.on_topic),
        ("Right answer first", count.answer_first, count.on_topic),
        ("Off-topic declined", count.declined, count.off_topic),
    ):
        print(f"{name:<24}{right} of {total}, {right / total:.1%}")
    for path in (DISPUTES, MORE_DISPUTES):
        print(path.name)
        for sure in (0, 0.3, SURE, 0.6, 0.8):
            score = settled(Referee(sure=sure), path)
            print(
                f"Sure from {sure:<14}replied {score.replied} of {score.yes_or_no}, wrong reply {score.wrong_reply}, "
                f"on topic {score.on_topic} of {score.about_the_game}, wrong topic {score.wrong_topic}"
            )


if __name__ == "__main__":
    main()
