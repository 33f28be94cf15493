"""What the teaching screen says: the steps, the task at hand, and what the camera makes of it."""

from textual.content import Content

from companion.game import Refusal
from companion.game.text import counted
from companion.tui.verify.keys import key_offers
from companion.vision.teaching.course import Course, Look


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
