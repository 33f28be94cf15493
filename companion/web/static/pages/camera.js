// The phone as a live camera. A browser lends its camera only to a secure page, so that may have to come first.

import { h } from "../dom.js";
import { Refused, request, secret, tap } from "../link.js";
import { animal, button, colours, header, roundButton } from "../parts.js";
import { outlines } from "../photo.js";
import { sender, start, stop, turn, video } from "../sender.js";
import { go, toast } from "../shell.js";
import { banner, endCheck, offers, record, touch } from "./verdict.js";

const WARNING_STEPS = [
  [
    "Your browser will warn you",
    "It will say that the connection is not private. The laptop made its own certificate, and no company vouches for it.",
  ],
  [
    "Go on anyway",
    "On an iPhone, tap Show Details, then “visit this website”. On Android, tap Advanced, then Proceed.",
  ],
  ["Allow the camera", "Its pictures go only to the laptop, which keeps none."],
];

export const under = "check";
export const fillsScreen = () => Boolean(navigator.mediaDevices);

export function enter() {
  if (fillsScreen()) start();
}

export function leave() {
  stop();
}

export function view(state) {
  if (!fillsScreen()) return explanation();
  const check = state.check?.live ? state.check : null;
  const { videoWidth: width, videoHeight: height } = video;
  const marks = outlines(sender.marks, width, height, (mark) => check && touch(check, mark));
  return [
    h(
      "div.viewfinder",
      null,
      video,
      width > 0 && h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, marks),
      h(
        "header",
        null,
        roundButton("Stop the camera", "back", () => go("check", { replace: true })),
        h("h1", { class: sender.wanted && "sending" }, sender.wanted ? "Live" : "Ready"),
        roundButton("Turn the camera round", "flip", turn),
      ),
    ),
    h("div.panel.stack", null, panel(state, check)),
  ];
}

function panel(state, check) {
  if (sender.trouble) {
    return [
      h("p.warning", { role: "alert" }, sender.trouble),
      sender.broken && button("Try again", start, { kind: "primary" }),
    ];
  }
  if (check) {
    const close = !check.on_laptop && button("Close", () => endCheck(check));
    return [
      banner(state, check),
      offers(check),
      h(
        "div.actions",
        null,
        close,
        record(check, () => {}),
      ),
    ];
  }
  const playing = state.seats.filter((seat) => seat.playing);
  const person = (seat) =>
    h(
      "button.person",
      {
        type: "button",
        style: colours(seat),
        "aria-label": `Check ${seat.name}`,
        onclick: () => tap("check/live", { player: seat.id }),
      },
      animal(seat),
      h("span.words", null, h("b", { dir: "auto" }, seat.name), seat.watched && h("small", null, seat.watched.says)),
    );
  const ready = state.at_laptop
    ? "The laptop can use this camera too."
    : "Prop this up so that it looks down on the cards.";
  return [
    h(
      "p",
      { role: "status" },
      h("b", null, state.over ? state.headline : (state.cheer?.say ?? `Deal ${state.deal}. ${state.headline}`)),
    ),
    playing.length > 0 && h("h2.label", null, "Whose cards shall I check?"),
    h("div.people", null, playing.map(person)),
    h("p.hint", null, state.laptop_looks ? "The laptop is looking through this camera." : ready),
  ];
}

function explanation() {
  const steps = WARNING_STEPS.map(([title, text], at) =>
    h("li.row", null, h("span.sign", null, at + 1), h("span.words", null, h("b", null, title), h("small", null, text))),
  );
  return [
    header("Live camera", "It needs the secure page", { back: "check" }),
    h(
      "div.scrolls.stack",
      null,
      h("ol.group", null, steps),
      h("p.hint.centred", null, "Photos work without any of this."),
    ),
    h("footer.actions", null, button("Open the secure page", openSecurePage, { kind: "primary", sign: "video" })),
  ];
}

async function openSecurePage() {
  try {
    const { port } = await request("secure", { body: {} });
    location.assign(`https://${location.hostname}:${port}/?camera#${secret}`);
  } catch (error) {
    toast(error instanceof Refused ? error.message : "The laptop did not answer. Try again.", { bad: true });
  }
}
