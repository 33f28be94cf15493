// The small things that pages are made of.

import { h } from "./dom.js";
import { pending } from "./link.js";
import { isOn, toggle } from "./senses.js";
import { go } from "./shell.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  cards: "M10 4h10v15H10zM10 7 3.5 8.5l3 12L13 19",
  close: "M6 6l12 12M18 6 6 18",
  crown: "M3 7l5 4 4-7 4 7 5-4-2 12H5z",
  doubt: "M8 8.5C8 3 16 3 16 8.5c0 3-4 3-4 6.5m0 4.5v.1",
  flip: "M4 11a8 8 0 0 1 14-4l2 2m0-5v5h-5m5 4a8 8 0 0 1-14 4l-2-2m0 5v-5h5",
  laptop: "M5 5h14v11H5zM2 19.5h20",
  lost: "M2 9c6-5 14-5 20 0M6 13c4-3 8-3 12 0m-8.5 4q2.5-1.5 5 0M4 3l16 18",
  motion: "M10 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4m-2-2h4",
  next: "M9 5l7 7-7 7",
  pen: "M4 20l1-5L16 4l4 4L9 19z",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5m-5-9v.1",
  play: "M8 5l11 7-11 7z",
  quiet: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6m0-6-6 6",
  redo: "M15 4l5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  scales: "M12 4v16m-4 0h8M5 7h14M5 7l-3 7q3 3 6 0zm14 0-3 7q3 3 6 0z",
  send: "M12 20V5m-6 6 6-6 6 6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  sound: "M9 17V6l10-2v11M9 17a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0m10-2a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  speech: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6m3-9q4.5 6 0 12",
  tick: "M4.5 12.5l5 5 10-11",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4.5 6M17 6h4q0 6-4.5 6M12 15v5m-4 0h8",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  video: "M3 6h12v12H3zM15 10.5 21 7v10l-6-3.5",
};
const FACES = { J: "Jack", Q: "Queen", K: "King", JOKER: "Joker", WILD: "Wild", GARBAGE: "Garbage", BACK: "Face down" };
const SIGNS = { JOKER: "★", WILD: "W", GARBAGE: "G", BACK: "" };

/** By a slot's `ok`: its class, its icon and its word. Nothing rests on colour alone. */
export const JUDGED = {
  true: ["good", "tick", "right"],
  false: ["bad", "close", "wrong"],
  null: ["unsure", "doubt", "in doubt"],
};

export const iconPath = (name) => ICONS[name];
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
export const faceName = (face) => FACES[face] ?? face ?? "Empty";
export const faceSign = (face) => SIGNS[face] ?? face;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const seatOf = (state, id) => state.seats.find((seat) => seat.id === id);

/** `waits` names the tap that it sends, and it spins until the laptop has answered. */
export function button(label, onclick, { kind, sign, waits, bare, ...props } = {}) {
  const busy = Boolean(waits && pending(waits));
  return h(
    "button.button",
    { type: "button", class: kind, onclick, "aria-busy": busy, "aria-label": bare ? label : null, ...props },
    busy ? h("span.spinner") : sign && icon(sign),
    !bare && h("span", null, label),
  );
}

export const roundButton = (label, sign, onclick, props) =>
  button(label, onclick, { kind: "round", sign, bare: true, ...props });

export function header(title, detail, { back, extra } = {}) {
  const speaks = isOn("speech");
  return h(
    "header.top",
    null,
    back && roundButton("Back", "back", () => go(back, { replace: true })),
    h("div.titles", null, h("h1", null, title), detail && h("p", null, detail)),
    extra ?? roundButton("Read aloud", speaks ? "speech" : "quiet", () => toggle("speech"), { "aria-pressed": speaks }),
  );
}

export function row(sign, title, detail, onclick, { end = icon("next"), ...props } = {}) {
  const words = h("span.words", null, h("b", null, title), h("small", null, detail));
  return h("button.row", { type: "button", onclick, ...props }, h("span.sign", null, icon(sign)), words, end);
}

/** A player's colour, for whatever is drawn inside. */
export const colours = ({ shades: [bright, deep] }) => ({
  "--bright": bright,
  "--deep": deep,
  "--wash": `${bright}26`,
});
export const animal = (seat) =>
  h("span.animal", { style: colours(seat), role: "img", "aria-label": seat.animal }, seat.emoji);

export function card(face, props, ...more) {
  const kind = face === "BACK" ? "down" : face ? "up" : "empty";
  return h(`span.card.${kind}`, props, faceSign(face), more);
}

/** One of the referee's pictures. */
export function tableau({ cards, marked }) {
  const words = cards.map((face, at) => `slot ${at + 1} ${faceName(face)}${marked.includes(at + 1) ? ", marked" : ""}`);
  const drawn = cards.map((face, at) => card(face, { class: marked.includes(at + 1) && "marked" }));
  return h("div.tableau", { role: "img", "aria-label": words.join("; ") }, drawn);
}

export function notice(sign, title, ...rest) {
  return h("div.notice", null, h("span.sign", null, icon(sign)), h("h1", null, title), rest);
}
