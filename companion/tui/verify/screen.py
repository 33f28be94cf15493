"""Checking one player's tableau with the camera or a photo."""

import asyncio
import time
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import Reactive
from textual.widget import Widget

from companion.app.check import Check, Guess
from companion.app.table import Table
from companion.game import Face, Verdict
from companion.game.cards import MAX_SIZE
from companion.game.players import Seat
from companion.game.text import counted
from companion.tui.camera.page import CameraPage
from companion.tui.repeat_guard import RepeatGuard
from companion.tui.verify.corrector import Corrector
from companion.tui.verify.panel import Announcer, mark_as_theirs
from companion.tui.verify.typed import TypedCheck
from companion.tui.verify.verdict import card_marks, no_picture_says, slot_pictures, verdict_says
from companion.tui.widgets.bars import TitleBar, key_offers
from companion.tui.widgets.tableau import TableauView
from companion.vision.live import Outlook

_LOOKS_A_SECOND = 20
_SHORT, _TALL = 22, 36
_DOUBLED_KEY_SECONDS = 0.6


class VerifyScreen(CameraPage[None]):
    DEFAULT_CSS = """
    VerifyScreen Horizontal { height: 1fr; }
    VerifyScreen Viewfinder { width: 1fr; height: 100%; }
    VerifyScreen TableauView.framed { width: 42%; min-width: 41; height: 100%; padding: 0; }
    VerifyScreen.-tall VerdictPanel { height: 12; }
    VerifyScreen.-short VerdictPanel { height: 7; }
    """
    HELP = (
        "Get the whole tableau into the picture, from any side, and hold still. The verdict comes by itself. "
        "A laptop's own camera faces you: set the laptop on a box and tilt the lid down. "
        "A webcam or a phone above the table is easier. No picture is kept."
    )
    GIVES_WAY_TO_A_PHONE = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "record", "Record", tooltip="Record the win, and go back to the board"),
        *(Binding(str(slot % 10), f"digit({slot})", show=False) for slot in range(1, MAX_SIZE + 1)),
        Binding("f", "fix", "Correct", key_display="1-0", tooltip="Say what is in a slot; 0 is slot 10. Or click it"),
        Binding("a", "accept", "Accept", tooltip="Accept the win anyway, whatever the camera says"),
        Binding("t", "type", "Type", tooltip="Type the cards instead"),
        Binding("y", "confirm", "Yes", show=False, tooltip="Confirm the guess at a doubtful card, and learn the card"),
        Binding("d", "switch_deck", "Deck", show=False, tooltip="Switch to the deck that suits these cards"),
        Binding("tab", "next_tableau", "Another tableau", show=False, tooltip="Check another of the tableaux in view"),
        Binding("l", "learn", "Learn", show=False, tooltip="Add the corrected card to the deck, for next time"),
        Binding("u", "take_back", "Take back", show=False, tooltip="Take back the corrections, and what they taught"),
    ]

    # Otherwise each move of the focus draws the whole screen again, camera picture and all.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, table: Table, seat: Seat) -> None:
        super().__init__()
        self._check = Check(table, seat)
        self._shown: Outlook = self._check.outlook
        self._offered: object = None
        self._tableau = TableauView()
        self._panel = Corrector()
        self._seat_key = RepeatGuard()
        self._ace_named_at = 0.0
        self._guess: Guess | None = None
        self._confirm_key = RepeatGuard()
        self._announcer = Announcer(self.play)

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self.viewfinder
            yield self._tableau.add_class("framed")
        yield self._panel

    def on_mount(self) -> None:
        self._seat_key.note(self._check.seat.key)
        self.show_game()
        self.set_interval(1 / _LOOKS_A_SECOND, self._look)

    def on_unmount(self) -> None:
        self._check.stop()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL, "-tall")
        self.set_class(event.size.height < _SHORT, "-short")

    def show_game(self) -> None:
        if self._check.follow_game():
            self.action_stop_correcting()
        title = self.query_one(TitleBar)
        title.heading = f"{self._check.seat.name}'s tableau, {counted(self._check.seat.size, 'card')}"
        title.detail = f"Deck: {self._check.against.deck}"
        mark_as_theirs(self._tableau, self._check.seat)
        self._show()

    def on_viewfinder_changed(self) -> None:
        self._show()

    def _look(self) -> None:
        if self._check.recorded:  # On the phone that is its camera.
            self.dismiss()
        elif self.is_active and (self._check.outlook is not self._shown or self._check.failure):
            self._show()

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        check, camera = self._check, self.table.camera
        check.follow(camera.feed)
        before, outlook = self._shown, check.outlook
        self._shown, self._guess = outlook, check.guess
        if (before.verdict is Verdict.COMPLETE) != (outlook.verdict is Verdict.COMPLETE):
            self.refresh_bindings()
        # A camera that is still being aimed sees no tableau, and that is no news.
        self._announcer.hear(
            outlook.verdict if len(outlook.judgement.doubts) < check.seat.size or not camera.is_live else None
        )
        self.viewfinder.marks = card_marks(outlook)
        self._tableau.slots = slot_pictures(outlook)
        if self._tableau.cursor is None:
            if outlook.verdict is None and (check.failure or camera.trouble):
                self._panel.show(no_picture_says(str(check.failure or "The game can go on without one.")))
            else:
                self._panel.show(
                    verdict_says(outlook, check.seat.name, check.repair, self._offer(), live=camera.is_live)
                )
        if (offered := (check.example, self._check.can_take_back)) != self._offered:
            self._offered = offered
            offers = [("l", "Learn this card", "learn")] if check.example else []
            offers += [("u", "Take back", "take_back")] if self._check.can_take_back else []
            self._tableau.border_subtitle = key_offers(*offers) if offers else "Click a slot to correct it"

    def _offer(self) -> Content | None:
        if deck := self._check.other_deck:
            return key_offers(("d", f"Switch to the {deck} deck", "switch_deck"))
        if guess := self._guess:
            answers = ("y", "Yes, learn it", "confirm"), (str(guess.slot % 10), "No", f"digit({guess.slot})")
            return Content.assemble((f"{guess.question}   ", "bold"), key_offers(*answers))
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        complete = self._shown.verdict is Verdict.COMPLETE
        applies = {
            "record": complete,
            "confirm": self._guess is not None,
            "switch_deck": self._check.other_deck is not None,
            "learn": self._check.example is not None,
            "take_back": self._check.can_take_back,
            "accept": not complete,
            "next_tableau": bool(self._shown.rivals),
        }
        return applies.get(action, True)

    def action_record(self) -> None:
        with self.refusals():
            if self.is_active and self._check.record():
                self.dismiss()

    def action_accept(self) -> None:
        # The same key may have just named an ace.
        if self.is_active and time.monotonic() - self._ace_named_at >= _DOUBLED_KEY_SECONDS:
            with self.refusals():
                self._check.accept()
                self.dismiss()

    def action_type(self) -> None:
        def typed(recorded: bool | None) -> None:
            if recorded:
                self.dismiss()

        self.app.push_screen(TypedCheck(self._check.seat, self._check.deal), typed)

    def action_digit(self, slot: int) -> None:
        # The seat's key, which opened this screen, may still be held.
        if slot != self._check.seat.key or self._seat_key.allows(slot):
            (self.action_pick if self._shown.needs_pick else self._ask_about)(slot)

    def action_pick(self, number: int) -> None:
        self._check.pick(number - 1)
        self._show()

    def action_next_tableau(self) -> None:
        picked = self._shown.picked
        self.action_pick(1 if picked is None else (picked + 1) % len(self._shown.rivals) + 1)

    def action_fix(self) -> None:
        judgement = self._shown.judgement
        self._ask_about((*judgement.faults, *judgement.doubts, *judgement.slots)[0].slot)

    def on_tableau_view_slot_clicked(self, event: TableauView.SlotClicked) -> None:
        self._ask_about(event.slot)

    def _ask_about(self, slot: int) -> None:
        if slot <= self._check.seat.size:
            self._tableau.cursor = slot
            self._panel.ask(slot, self.table.rules)
            self._panel.can_focus = True
            self.set_focus(self._panel, scroll_visible=False)

    def action_step(self, slots: int) -> None:
        if slot := self._tableau.cursor:
            self._ask_about((slot - 1 + slots) % self._check.seat.size + 1)

    def action_stop_correcting(self) -> None:
        self._tableau.cursor = None
        self._panel.can_focus = False
        self.set_focus(None)
        self._show()

    def on_corrector_named(self, event: Corrector.Named) -> None:
        if slot := self._tableau.cursor:
            self._seat_key.forget()
            self._ace_named_at = time.monotonic() if event.face is Face.ONE else 0.0
            self._check.correct(slot, event.face)
            self.action_stop_correcting()

    def action_take_back(self) -> None:
        with self.refusals():
            for forgotten in self._check.take_back():
                self.tell(forgotten)
        self._show()

    def action_switch_deck(self) -> None:
        with self.refusals():
            if deck := self._check.other_deck:
                self.tell(self._check.switch_deck(deck))
        self.show_game()

    def action_confirm(self) -> None:
        # A held key must not confirm the next guess unseen.
        if self._guess and self._confirm_key.allows(0):
            self.run_worker(self._confirm(self._guess))

    async def _confirm(self, guess: Guess) -> None:
        self.tell(f"{await asyncio.to_thread(self._check.confirm, guess)} Press u to take it back.")
        self._show()

    def action_learn(self) -> None:
        self.run_worker(self._learn())

    async def _learn(self) -> None:
        with self.refusals():
            if lesson := await asyncio.to_thread(self._check.learn):
                self.tell(" ".join((lesson.summary, *lesson.warnings, "Press u to take it back.")))
        self._show()
