// Checking a tableau from a photo.

import { h } from "../dom.js";
import { request } from "../link.js";
import { animal, button, colours, counted, header, icon, notice, roundButton, row, seatOf } from "../parts.js";
import { marked, photos, takePhoto, waiting } from "../photo.js";
import { go, recall, remember } from "../shell.js";
import { overview } from "./overview.js";
import { banner, endCheck, offers, record, slots, touch } from "./verdict.js";

const playing = (state) => state.seats.filter((seat) => seat.playing);
const chosen = (state) => playing(state).find((seat) => seat.id === recall("checking"));
const path = (seat) => (seat ? `photo/check?player=${encodeURIComponent(seat.id)}` : "photo/check");

export const photoPath = (state) => path(chosen(state));

export function enter() {
  // The laptop loads its card reader while the photo is being taken.
  request("prepare", { body: {} }).catch(() => {});
}

export function view(state) {
  if (photos.sending) return [header("Check"), waiting("Reading the cards…")];
  if (state.check) return result(state, state.check);
  if (state.overview) return overview(state, () => takePhoto(path()));
  const seat = chosen(state);
  if (state.over) return notice("trophy", "No cards to check", h("p", null, "This game is over."));
  return [
    header("Check", "Is the tableau finished?"),
    h(
      "div.scrolls.columns",
      null,
      h(
        "section",
        null,
        h("h2.label", null, "Whose cards?"),
        h(
          "div.people",
          null,
          choice(null, !seat, h("span.animal.all", null, icon("cards")), "Everyone", "Whole table"),
          playing(state).map((one) => choice(one, one === seat, animal(one), one.name, counted(one.size, "card"))),
        ),
      ),
      h(
        "section.stack",
        null,
        button("Take a photo", () => takePhoto(path(seat)), { kind: "primary large", sign: "camera" }),
        h("p.hint.centred", null, "Look down on the cards, with all of them in the picture."),
        h(
          "div.group",
          null,
          state.laptop_looks &&
            row("laptop", "Send the laptop a photo", "It is waiting for a picture", () => takePhoto("photo/laptop")),
          row("picture", "Choose a photo", "One that is already on this device", () =>
            takePhoto(path(seat), { fromLibrary: true }),
          ),
          row("video", "Live camera", "Prop this up, and it keeps looking", () => go("camera")),
          row("cards", "Teach a deck", "If your cards are often misread", () => go("teach")),
        ),
      ),
    ),
  ];
}

function choice(seat, isChosen, face, name, detail) {
  const onclick = () => remember("checking", seat?.id ?? null);
  return h(
    "button.person",
    { type: "button", style: seat && colours(seat), "aria-pressed": isChosen, onclick },
    face,
    h("span.words", null, h("b", { dir: "auto" }, name), h("small", null, detail)),
    isChosen && icon("tick"),
  );
}

function result(state, check) {
  const seat = seatOf(state, check.player);
  const close = !check.on_laptop && roundButton("Close the check", "close", () => endCheck(check));
  const again = () => takePhoto(path(seat));
  return [
    header(seat.name, counted(seat.size, "card"), { extra: close }),
    h(
      "div.scrolls.result",
      { key: check.id + check.verdict, class: check.live && "unpictured" },
      banner(state, check),
      !check.live && marked(check.id, check.marks, (mark) => touch(check, mark)),
      h("div.stack", null, offers(check), slots(check)),
    ),
    h(
      "footer.actions",
      null,
      record(state, check, () => go("score", { replace: true })),
      check.verdict !== "complete" && button("New photo", again, { kind: "primary", sign: "camera" }),
    ),
  ];
}
