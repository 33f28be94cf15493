"""How well and how quickly the referee answers questions that it has not learned from: python -m benchmarks.referee."""

import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from companion.game import Rules
from companion.referee.referee import Referee

_OFF_TOPIC = "-"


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
        if label == _OFF_TOPIC:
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


def main() -> None:
    began = time.process_time()
    referee = Referee()
    print(f"Opening the rulebook    {(time.process_time() - began) * 1000:.0f} ms of CPU, once")
    times = []
    for _, question in labelled_questions():
        began = time.process_time()
        referee.ask(question, Rules())
        times.append((time.process_time() - began) * 1000)
    print(f"One question            {median(times):.1f} ms of CPU at the median, {max(times):.1f} ms at worst")
    count = tally(referee)
    for name, right, asked in (
        ("Right topic first", count.topic_first, count.on_topic),
        ("Right topic among three", count.topic_among_three, count.on_topic),
        ("Right answer first", count.answer_first, count.on_topic),
        ("Off-topic declined", count.declined, count.off_topic),
    ):
        print(f"{name:<24}{right} of {asked}, {right / asked:.1%}")


if __name__ == "__main__":
    main()
