// The phone as a live camera. A browser lends its camera only to a secure page, so that may have to come first.

import { h } from "../dom.js";
import { NO_ANSWER, Refused, request, secret, tap } from "../link.js";
import { animal, button, colours, header, roundButton, seatOf } from "../parts.js";
import { outlines } from "../photo.js";
import { sender, start, stop, turn, video } from "../sender.js";
import { go, toast } from "../shell.js";
import { playAgain } from "./finale.js";
import { confetti, lastTurns, undoButton } from "./score.js";
import { layout } from "./tiles.js";
import { banner, endCheck, hasALastTurn, offers, record, touch } from "./verdict.js";
import { startWatch, watchControls } from "./watch.js";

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
    confetti(state),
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
        record(state, check, () => {}),
      ),
    ];
  }
  if (state.over) return score(state);
  if (state.watch) return [score(state), watchControls(state.watch, sender.wanted)];
  const person = (seat) => {
    const onclick = () => tap("check/live", { player: seat.id });
    const props = { type: "button", "aria-label": `Check ${seat.name}`, disabled: !sender.heard, onclick };
    return h("button.person", props, animal(seat), h("b", { dir: "auto" }, seat.name));
  };
  const playing = state.seats.filter((seat) => seat.playing);
  if (state.last_turns) {
    return [score(state), h("div.people", null, playing.filter((seat) => hasALastTurn(state, seat.id)).map(person))];
  }
  return [
    score(state),
    sender.wanted && h("p.hint", null, "The laptop is looking through this camera."),
    sender.heard && startWatch("Watch the whole table", "primary"),
    h("h2.label", null, "Or check one player's cards"),
    h("div.people", null, playing.map(person)),
  ];
}

function score(state) {
  if (state.watch?.stage === "seating" && !state.over) return null;
  const cheer = state.seats.some((seat) => seat.watched) ? null : state.cheer;
  const progress = (seat) => seat.watched && h("span", null, animal(seat), seat.watched.says);
  return [
    state.last_turns ? lastTurns(() => []) : news(state, cheer),
    state.watch && !state.over && h("div.to-go", null, state.seats.map(progress)),
    (cheer || state.over) && h("div.actions", null, undoButton(state), state.over && playAgain()),
  ];
}

/** A win shows in the winner's colour, with the cards to deal next, for a child who cannot read it. */
function news(state, cheer) {
  const told = state.over ? state.headline : (cheer?.say ?? `Deal ${state.deal}. ${state.headline}`);
  const words = h("p", { role: "status" }, h("b", null, told));
  const winners = state.over
    ? state.seats.filter((seat) => seat.winner)
    : cheer?.winners.map((id) => seatOf(state, id));
  if (!winners?.length) return words;
  const toDeal = !state.over && winners.length === 1 && layout(winners[0], true);
  return h("aside.strip.cheer", { style: colours(winners[0]) }, winners.map(animal), words, toDeal);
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
    toast(error instanceof Refused ? error.message : NO_ANSWER, { bad: true });
  }
}
