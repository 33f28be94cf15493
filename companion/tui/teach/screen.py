"""Teaching a deck, step by step, from the camera or from photos."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from companion.game import Face, Refusal
from companion.game.cards import short_face
from companion.game.text import counted, quoted
from companion.tui.camera.page import CameraPage
from companion.tui.camera.preview import Mark
from companion.tui.dialogs import Confirm
from companion.tui.teach.gallery import Gallery
from companion.tui.widgets.bars import TitleBar, key_offers
from companion.vision.seen import Picture
from companion.vision.teaching.course import Course, Look
from companion.vision.teaching.lesson import learn
from companion.vision.teaching.shelf import BuiltIn

_PAUSE_SECONDS = 0.15


class TeachScreen(CameraPage[str]):
    """Answers with the deck's name once it is saved."""

    DEFAULT_CSS = """
    TeachScreen #progress { height: 1; text-align: center; text-wrap: nowrap; }
    TeachScreen Horizontal { height: 1fr; }
    TeachScreen Viewfinder { width: 1fr; height: 100%; }
    TeachScreen Gallery.framed { width: 48%; height: 100%; }
    TeachScreen #guide { height: 4; padding: 0 1; }
    """
    HELP = (
        "Lay the cards a finger apart on a plain table, out of the lamp's glare. One card of a number does for all "
        "its colours. Cards from an earlier step may stay in view. Only small pictures of the cards are kept."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "Learn", tooltip="Learn the cards in view, and go on"),
        Binding("enter", "save", "Save", tooltip="Save the deck, and read it in this game"),
        Binding("s", "skip", "Skip", tooltip="Go on without this step"),
        Binding("u", "step_back", "Undo", tooltip="Take back the last step"),
        Binding("m", "more", "More", tooltip="Show more cards of the last step's kind"),
        Binding("o", "reorder", "Other order", show=False, tooltip="Number the cards from another corner"),
    ]

    def __init__(self, name: str, kind: BuiltIn) -> None:
        super().__init__()
        self._deck = name
        self._history = [Course(kind)]
        self._look: Look | None = None
        self._refusal: Refusal | None = None
        self._busy = False
        self._gallery = Gallery()
        self._progress, self._guide = Static(id="progress"), Static(id="guide")

    @property
    def _course(self) -> Course:
        return self._history[-1]

    def body(self) -> ComposeResult:
        yield self._progress
        with Horizontal():
            yield self.viewfinder
            yield self._gallery.add_class("framed")
        yield self._guide

    def on_mount(self) -> None:
        self.query_one(TitleBar).heading = f"Teach {quoted(self._deck)}"
        self._gallery.border_title = "What I learned"
        self._show_course()
        self.run_worker(self._watch())

    async def _watch(self) -> None:
        while True:
            course, picture = self._course, self.table.camera.picture
            unseen = self._look is None or self._look.picture is not picture
            if course.step and picture is not None and unseen and self.is_active and not self._busy:
                look = await asyncio.to_thread(course.look, picture)
                if course is self._course and self.is_attached:
                    self._show_look(look)
            await asyncio.sleep(_PAUSE_SECONDS)

    def on_viewfinder_changed(self) -> None:
        self._refusal = None
        self._show_look(None)

    def _show_look(self, look: Look | None) -> None:
        if self._look and look and self._look.faces != look.faces:
            self._refusal = None
        self._look = look
        if look is None or look.trouble:
            self.viewfinder.marks = [Mark(outline, "warning") for outline in look.outlines] if look else ()
        else:
            named = zip(look.outlines, look.faces, strict=True)
            self.viewfinder.marks = [Mark(outline, "success", _label(face)) for outline, face in named]
        if (text := guidance(self._course, look, self._refusal)) != self._guide.content:
            self._guide.update(text)

    def _show_course(self) -> None:
        course = self._course
        taught = list(zip((card.face for card in course.cards), course.crops, strict=True))
        known = {face for face, _ in taught}
        coming = [(face, None) for step in course.steps[course.position :] for face in step.faces if face not in known]
        self._gallery.show([*taught, *coming])
        self._progress.update(progress(course))
        self._refusal = None
        self._show_look(None)
        self.refresh_bindings()

    def _go_to(self, course: Course) -> None:
        self._history.append(course)
        self._show_course()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        course = self._course
        last_faces = course.steps[course.position - 1].faces if course.position else ()
        applies = {
            "take": course.step is not None,
            "skip": course.step is not None,
            "reorder": course.step is not None and len(course.step.faces) > 1,
            "save": course.step is None and bool(course.cards),
            "step_back": len(self._history) > 1,
            "more": len(last_faces) == 1,
        }
        return applies.get(action, True)

    def action_take(self) -> None:
        if (picture := self.table.camera.picture) is None:
            self._refuse(Refusal("There is no picture yet.", "Press c to choose a camera, or p for a photo."))
        elif not self._busy:
            self._busy = True
            self.run_worker(self._take(self._course, picture))

    async def _take(self, course: Course, picture: Picture) -> None:
        try:
            after = await asyncio.to_thread(course.take, picture)
            if course is self._course:
                self._go_to(after)
        except Refusal as refusal:
            self._refuse(refusal)
        finally:
            self._busy = False

    def _refuse(self, refusal: Refusal) -> None:
        self._refusal = refusal
        self._show_look(self._look)

    def action_skip(self) -> None:
        self._go_to(self._course.skip())

    def action_more(self) -> None:
        self._go_to(replace(self._course, position=self._course.position - 1))

    def action_step_back(self) -> None:
        self._history.pop()
        self._show_course()

    def action_reorder(self) -> None:
        self._history[-1] = replace(self._course, turns=self._course.turns + 1)
        self._show_course()

    def action_save(self) -> None:
        if not self._busy:
            self._busy = True
            self.run_worker(self._save(self._course))

    async def _save(self, course: Course) -> None:
        with self.refusals():
            lesson = await asyncio.to_thread(
                learn, self._deck, self.table.store.decks_folder, course.cards, extends=course.kind
            )
            self.tell(" ".join((lesson.summary, *lesson.warnings)))
            self.dismiss(lesson.deck)
        self._busy = False

    def action_back(self) -> None:
        def leave(agreed: bool | None) -> None:
            if agreed:
                self.dismiss(None)

        if self._course.cards:
            text = "The cards that you showed will be forgotten. To keep them, skip the other steps with s."
            self.app.push_screen(Confirm("Leave without saving?", text), leave)
        else:
            self.dismiss(None)


def _label(face: Face) -> str:
    return face.value if face.number else "✓" if face is Face.BACK else short_face(face)[0]


def progress(course: Course) -> Content:
    taught = {card.face for card in course.cards}
    steps = []
    for position, step in enumerate(course.steps):
        if position == course.position:
            steps.append(Content.styled(f" {step.name} ", "bold $background on $accent"))
        elif taught.issuperset(step.faces):
            steps.append(Content.styled(f" ✓ {step.name} ", "$text-success"))
        else:
            steps.append(Content.styled(f" {step.name} ", "$text-muted"))
    save = Content.styled(" Save ", "$text-muted" if course.step else "bold $background on $accent")
    return Content.styled(" › ", "$text-muted").join([*steps, save])


def guidance(course: Course, look: Look | None, refusal: Refusal | None) -> Content:
    """`refusal` is why the last try to learn failed."""
    if course.step is None:
        return _review(course)
    lines = [Content.styled(course.step.task, "bold")]
    if trouble := refusal or (look and look.trouble):
        lines.append(Content.styled(str(trouble), "$text-error" if refusal else "$text-warning"))
    elif look is None:
        lines.append(Content.styled("Point the camera at the cards, or press p for a photo.", "$text-muted"))
    else:
        offers = [("enter", "Learn", "take")]
        offers += [("o", "Other order", "reorder")] if len(course.step.faces) > 1 else []
        seen = f"I see {counted(len(look.faces), 'new card' if course.cards else 'card')}.   "
        lines.append(Content.assemble((seen, "$text-success"), key_offers(*offers)))
    return Content("\n").join([*lines, *(Content.styled(warning, "$text-warning") for warning in course.warnings)])


def _review(course: Course) -> Content:
    if not course.cards:
        return Content.assemble(("Every step was skipped.   ", "bold"), key_offers(("u", "Step back", "step_back")))
    done = Content.assemble(
        (f"That is all: I have {counted(len(course.cards), 'card')}.   ", "bold"),
        key_offers(("enter", "Save", "save"), ("u", "Step back", "step_back")),
    )
    return Content("\n").join([done, *(Content.styled(warning, "$text-warning") for warning in course.warnings)])
