// Teaching a deck, a photo for each step.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { button, card, counted, header, icon, notice } from "../parts.js";
import { marked, photos, takePhoto, waiting } from "../photo.js";
import { go } from "../shell.js";

export const under = "check";
export const photoPath = () => "photo/teaching";

const step = (label, name, options) =>
  button(label, () => tap(`teaching/${name}`), { waits: `teaching/${name}`, ...options });
const photo = (label, kind) => button(label, () => takePhoto(photoPath()), { kind, sign: "camera" });

export function view({ teaching }) {
  const top = header("Teach a deck", teaching?.deck, { back: "check" });
  if (photos.sending) return [top, waiting("Finding the cards…")];
  if (!teaching) {
    const about =
      "A few photos teach the camera what your cards look like. The laptop keeps only small pictures of the cards.";
    return [
      top,
      notice("cards", "Your own cards", h("p", null, about), step("Start", "start", { kind: "primary large" })),
    ];
  }
  const { steps, position, warnings } = teaching;
  const progress = steps.map(({ name, done }, at) =>
    h("li", { "aria-current": at === position && "step", class: done && "done" }, done && icon("tick"), name),
  );
  const [shown, actions] = teaching.task ? lesson(teaching) : review(teaching);
  return [
    top,
    h(
      "div.scrolls.stack.lesson",
      null,
      h("ol.steps", null, progress),
      shown,
      warnings.map((warning) => h("p.warning", null, warning)),
      h(
        "div.choices",
        null,
        position > 0 && step("Step back", "back", { kind: "quiet" }),
        teaching.task && step("Skip this step", "skip", { kind: "quiet" }),
        step("Give up", "end", { kind: "quiet" }),
      ),
    ),
    h("footer.actions", null, actions),
  ];
}

function lesson({ task, faces, photo: taken }) {
  const asked = h("h2.task", null, task);
  if (!taken) {
    const cards = h(
      "div.tableau",
      { style: { "--across": Math.min(faces.length, 5) } },
      faces.map((face) => card(face)),
    );
    return [[asked, cards], photo("Take the photo", "primary")];
  }
  const picture = marked(taken.id, taken.marks);
  if (taken.trouble)
    return [[asked, picture, h("p.warning", { role: "status" }, taken.trouble)], photo("New photo", "primary")];
  return [
    [
      h("h2.task", null, "Is every label right?"),
      picture,
      faces.length > 1 && step("Other order", "reorder", { sign: "flip" }),
    ],
    [photo("New photo"), step("Yes, learn", "keep", { kind: "primary", sign: "tick" })],
  ];
}

function review({ cards }) {
  const save = async () => (await tap("teaching/save")) && go("check", { replace: true });
  const summary = cards ? `That is all: I have ${counted(cards, "card")}.` : "Every step was skipped.";
  return [
    h("h2.task", null, summary),
    button("Save the deck", save, { kind: "primary", waits: "teaching/save", disabled: !cards }),
  ];
}
