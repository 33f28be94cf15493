"""Set-up's list of seats, which offers a head start beside each name and says what it would do."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widgets import OptionList
from textual.worker import get_current_worker

from companion.app.head_starts import Start, in_ten, usual_offer
from companion.app.new_game import NewGame
from companion.game.cards import MAX_SIZE
from companion.game.looks import Look
from companion.game.players import distinct_names
from companion.game.text import counted
from companion.tui.theme import name_tag
from companion.tui.widgets.controls import Listing

_QUIET_S = 0.3
_LONGEST_BESIDE_AN_OFFER = 16  # At 80 columns.
_TAKE_OFF, _LOOK = -2, -1


class Seating(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "resize(-1)", "Fewer", tooltip="A head start: one card fewer"),
        Binding("right,plus", "resize(1)", "More", tooltip="One card more"),
    ]

    class Edited(Message):
        pass

    def __init__(self, draft: NewGame) -> None:
        super().__init__(id="seats")
        self._draft = draft
        self._effects: dict[Start | None, str] = {}
        self._waiting: Timer | None = None
        self._asked_about: str | None = None

    def show(self) -> None:
        draft, place = self._draft, self.highlighted
        self.set_options(self._seat_lines())
        self.can_focus = bool(draft.names)
        self.highlighted = place if self.has_focus else len(draft.names) - 1
        self._work_out(draft.starting_on(name, self._shown_size(name)) for name in draft.names)

    def _shown_size(self, name: str) -> int:
        """Their own start, or else the one on offer."""
        rules = self._draft.rules
        return self._draft.starts.get(name) or usual_offer(rules, rules.start) or rules.start

    def _seat_lines(self) -> list[Content]:
        draft, lines = self._draft, []
        short_names = distinct_names(draft.names, _LONGEST_BESIDE_AN_OFFER)
        for key, (name, short) in enumerate(zip(draft.names, short_names, strict=True), 1):
            size, tag = self._shown_size(name), Content.styled(f"{key} ", "bold") + name_tag(short, draft.looks[name])
            effect = self._effects.get(draft.starting_on(name, size))
            if name in draft.starts:
                lines.append(tag + f" starts on {size}" + (f",\n  and {effect}" if effect else "\n "))
            elif size < draft.rules.start:
                offer = f"  head start on {size}?\n  {f'Then {effect}' if effect else ''}"
                lines.append(tag + Content.styled(offer, "$text-muted"))
            else:
                lines.append(tag + "\n ")
        return lines

    def _work_out(self, starts: Iterable[Start | None]) -> None:
        """Behind the scenes, once the typing has paused."""

        def work() -> None:
            for start in unknown:
                if not get_current_worker().is_cancelled:
                    self._effects[start] = in_ten(start.chance())
                    self.call_later(self._show_effects)

        unknown = [start for start in starts if start and start not in self._effects]
        self.workers.cancel_node(self)
        if self._waiting:
            self._waiting.stop()
        if unknown:
            self._waiting = self.set_timer(_QUIET_S, lambda: self.run_worker(work, thread=True))

    def _show_effects(self) -> None:
        listings: list[tuple[OptionList, Iterable[Content | str]]] = [(self, self._seat_lines())]
        if self._asked_about:
            labels = [label for label, _ in self._choices(self._asked_about)]
            listings += [(listing, labels) for listing in self._question.query(OptionList)]
        for listing, prompts in listings:
            for index, prompt in zip(range(listing.option_count), prompts, strict=False):
                listing.replace_option_prompt_at_index(index, prompt)

    def action_resize(self, by: int) -> None:
        for name in self._draft.names[self.highlighted or 0 :][:1]:
            self._draft.set_size(name, self._draft.size(name) + by)
            self.post_message(self.Edited())

    def _sizes(self) -> range:
        return range(MAX_SIZE, self._draft.rules.finish - 1, -1)

    def _choices(self, name: str) -> list[tuple[str, int]]:
        effects = ((size, self._effects.get(self._draft.starting_on(name, size))) for size in self._sizes())
        starts = [
            (f"Start on {counted(size, 'card')}{f': {effect}' if effect else ''}", size) for size, effect in effects
        ]
        return [("Take off the list", _TAKE_OFF), ("Change the colour or the animal", _LOOK), *starts]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        from companion.tui.dialogs import Choose

        for name in self._draft.names[event.option_index :][:1]:
            choices, offered = self._choices(name), self._shown_size(name)
            first = next((index for index, (_, size) in enumerate(choices) if size == offered), 0)
            self._asked_about, self._question = name, Choose(name, choices, first=first, numbered=False)
            self.app.push_screen(self._question, partial(self._answered, name))
            self._work_out(self._draft.starting_on(name, size) for size in self._sizes())

    def _answered(self, name: str, choice: int | None) -> None:
        from companion.tui.pages.about_a_player import ChooseLook

        def wear(look: Look | None) -> None:
            if look:
                self._draft.choose_look(name, look)
                self.post_message(self.Edited())

        self._asked_about = None
        if choice == _TAKE_OFF:
            self._draft.unseat(name)
            self.screen.focus_next("Input")
        elif choice == _LOOK:
            others = {other: look for other, look in self._draft.looks.items() if other != name}
            self.app.push_screen(ChooseLook(name, self._draft.looks[name], others), wear)
        elif choice:
            self._draft.set_size(name, choice)
        self.post_message(self.Edited())
