"""Checking one player's tableau with the camera or a photo."""

import asyncio
import time
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from companion.game import Face, Verdict
from companion.game.cards import MAX_SIZE
from companion.game.events import Checked
from companion.game.players import Seat
from companion.game.standings import built_in_deck
from companion.game.text import counted
from companion.tui.board.repeat_guard import RepeatGuard
from companion.tui.pages.typed_check import TypedCheck
from companion.tui.verify.camera_page import CameraPage
from companion.tui.verify.corrector import Corrector
from companion.tui.verify.keys import key_offers
from companion.tui.verify.pictures import card_marks, slot_pictures
from companion.tui.verify.session import Session, Terms
from companion.tui.verify.verdict import VerdictPanel
from companion.tui.widgets.tableau import TableauView
from companion.tui.widgets.title_bar import TitleBar
from companion.vision.live import Outlook
from companion.vision.teaching.lesson import Lesson, add_card, unlearn

_LOOKS_A_SECOND = 20
_SHORT, _TALL = 22, 36
_DOUBLED_KEY_SECONDS = 0.6


class VerifyScreen(CameraPage[Checked]):
    DEFAULT_CSS = """
    VerifyScreen Horizontal { height: 1fr; }
    VerifyScreen Viewfinder { width: 1fr; height: 100%; }
    VerifyScreen TableauView.framed { width: 42%; min-width: 41; height: 100%; padding: 0; }
    VerifyScreen Corrector { height: 9; }
    VerifyScreen.-tall VerdictPanel, VerifyScreen.-tall Corrector { height: 12; }
    VerifyScreen.-short VerdictPanel, VerifyScreen.-short Corrector { height: 7; }
    """
    HELP = (
        "Get the whole tableau into the picture, from any side, and hold still. The verdict comes by itself. "
        "A laptop's own camera faces you: set the laptop on a box and tilt the lid down. "
        "A webcam or a phone above the table is easier. No picture is kept."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "record", "Record", tooltip="Record the win, and go back to the board"),
        *(Binding(str(slot % 10), f"digit({slot})", show=False) for slot in range(1, MAX_SIZE + 1)),
        Binding("f", "fix", "Correct", key_display="1-0", tooltip="Say what is in a slot; 0 is slot 10. Or click it"),
        Binding("a", "accept", "Accept", tooltip="Accept the win anyway, whatever the camera says"),
        Binding("t", "type", "Type", tooltip="Type the cards instead"),
        Binding("l", "learn", "Learn", show=False, tooltip="Add the corrected card to the deck, for next time"),
        Binding("u", "take_back", "Take back", show=False, tooltip="Take back the corrections, and what they taught"),
    ]

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._session = Session(self._terms())
        self._shown: Outlook = self._session.check.outlook
        self._offered: object = None
        self._tableau = TableauView()
        self._verdict = VerdictPanel()
        self._corrector = Corrector()
        self._seat_key = RepeatGuard()
        self._ace_named_at = 0.0
        self._lessons: list[Lesson] = []

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self.viewfinder
            yield self._tableau.add_class("framed")
        yield self._verdict
        yield self._corrector

    def on_mount(self) -> None:
        self._seat_key.note(self._seat_number)
        self.show_game()
        self.set_interval(1 / _LOOKS_A_SECOND, self._look)

    def on_unmount(self) -> None:
        self._session.stop()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL, "-tall")
        self.set_class(event.size.height < _SHORT, "-short")

    @property
    def _seat_number(self) -> int:
        seats = self.companion.standings.seats if self.companion.standings else ()
        return next((number for number, seat in enumerate(seats, 1) if seat.id == self._seat.id), 0)

    def _terms(self) -> Terms:
        app = self.companion
        deck = app.standings.deck_name if app.standings else built_in_deck(app.rules)
        return Terms(app.rules, self._seat.size, deck, app.store.decks_folder)

    def show_game(self) -> None:
        if self.companion.standings and self._seat_number:
            self._seat = self.companion.standings.seats[self._seat_number - 1]
        if (terms := self._terms()) != self._session.terms:
            self._session.stop()
            self._session = Session(terms)
            self.action_stop_correcting()
        title = self.query_one(TitleBar)
        title.heading = f"{self._seat.name}'s tableau, {counted(self._seat.size, 'card')}"
        title.detail = f"Deck: {terms.deck}"
        self._tableau.border_title = "What I see"
        self._show()

    def on_viewfinder_changed(self) -> None:
        self._show()

    def _look(self) -> None:
        if self.is_active and (self._session.check.outlook is not self._shown or self._session.failure):
            self._show()

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        session = self._session
        session.follow(self.viewfinder.feed)
        before, outlook = self._shown, session.check.outlook
        self._shown = outlook
        if (before.verdict is Verdict.COMPLETE) != (outlook.verdict is Verdict.COMPLETE):
            self.refresh_bindings()
        self.viewfinder.marks = card_marks(outlook)
        self._tableau.slots = slot_pictures(outlook)
        if outlook.verdict is None and (session.failure or self.viewfinder.trouble):
            self._verdict.show_no_picture(session.failure or "The game can go on without one.")
        else:
            self._verdict.show_outlook(outlook, self._seat.name, live=self.viewfinder.is_live)
        faces = tuple(None if slot.ok is None else slot.face for slot in outlook.judgement.slots)
        if any(faces):
            self.companion.last_reading = faces
        if (offered := (session.example, self._can_take_back)) != self._offered:
            self._offered = offered
            offers = [("l", "Learn this card", "learn")] if session.example else []
            offers += [("u", "Take back", "take_back")] if self._can_take_back else []
            self._tableau.border_subtitle = key_offers(*offers) if offers else "Click a slot to correct it"

    @property
    def _can_take_back(self) -> bool:
        return bool(self._shown.corrected or self._lessons)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        complete = self._shown.verdict is Verdict.COMPLETE
        applies = {
            "record": complete,
            "learn": self._session.example is not None,
            "take_back": self._can_take_back,
            "accept": not complete,
        }
        return applies.get(action, True)

    def action_record(self) -> None:
        self._show()
        if self._shown.verdict is Verdict.COMPLETE:
            self.dismiss(Checked.CORRECTED if self._shown.corrected else Checked.CAMERA)

    def action_accept(self) -> None:
        if time.monotonic() - self._ace_named_at < _DOUBLED_KEY_SECONDS:  # The same key has just named an ace.
            return
        judgement = self._shown.judgement
        self.dismiss(Checked.UNCHECKED if len(judgement.doubts) == len(judgement.slots) else Checked.CORRECTED)

    def action_type(self) -> None:
        def typed(checked: Checked | None) -> None:
            if checked:
                self.dismiss(checked)

        self.app.push_screen(TypedCheck(self._seat), typed)

    def action_digit(self, slot: int) -> None:
        # The seat's key, which opened this screen, may still be held.
        if slot != self._seat_number or self._seat_key.allows(slot):
            self._ask_about(slot)

    def action_fix(self) -> None:
        judgement = self._shown.judgement
        self._ask_about((*judgement.faults, *judgement.doubts, *judgement.slots)[0].slot)

    def on_tableau_view_slot_clicked(self, event: TableauView.SlotClicked) -> None:
        self._ask_about(event.slot)

    def _ask_about(self, slot: int) -> None:
        if slot <= self._seat.size:
            self._tableau.cursor = slot
            self._corrector.ask(slot, self.companion.rules)
            self._verdict.display, self._corrector.display = False, True
            self._corrector.can_focus = True
            self.set_focus(self._corrector, scroll_visible=False)

    def action_step(self, slots: int) -> None:
        if slot := self._tableau.cursor:
            self._ask_about((slot - 1 + slots) % self._seat.size + 1)

    def action_stop_correcting(self) -> None:
        self._tableau.cursor = None
        self._verdict.display, self._corrector.display = True, False
        self._corrector.can_focus = False
        self.set_focus(None)

    def on_corrector_named(self, event: Corrector.Named) -> None:
        if slot := self._tableau.cursor:
            self._seat_key.forget()
            self._ace_named_at = time.monotonic() if event.face is Face.ONE else 0.0
            self._session.correct(slot, event.face)
            self.action_stop_correcting()
            self._show()

    def action_take_back(self) -> None:
        for slot in self._shown.corrected:
            self._session.check.take_back(slot)
        with self.companion.refusals():
            while self._lessons:
                unlearn(self._lessons[-1], self._session.terms.decks_folder)
                self.companion.tell(f"The {self._lessons.pop().learned[0].noun} that was just learned is forgotten.")
                self._session.read_afresh()
        self._show()

    def action_learn(self) -> None:
        self.run_worker(self._learn())

    async def _learn(self) -> None:
        app, session = self.companion, self._session
        if (card := session.example) is None:
            return
        session.forget_example(card.slot)
        self._show()
        with app.refusals():
            deck, folder = session.terms.deck, session.terms.decks_folder
            lesson = await asyncio.to_thread(add_card, deck, folder, card.picture, card.outline, card.face)
            self._lessons.append(lesson)
            app.tell(" ".join((lesson.summary, *lesson.warnings, "Press u to take it back.")))
            session.read_afresh()
