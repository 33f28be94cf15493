// The scoreboard, and the lines round it: the news, and whatever waits for an answer.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { button, colours, counted, header, roundButton, seatOf } from "../parts.js";
import { go, recall, redraw, remember } from "../shell.js";
import { finale } from "./finale.js";
import { finishers, fitTiles, tiles } from "./tiles.js";
import { sign } from "./verdict.js";
import { watchSays } from "./watch.js";

const CHEER_MS = 2600;
const CONFETTI = 28;

let cheering = 0;
let cheers = 0;

export const drawn = fitTiles;

export function celebrate() {
  const mine = ++cheers;
  cheering = mine;
  setTimeout(() => {
    if (cheering === mine) cheering = 0;
    redraw();
  }, CHEER_MS);
}

export function view(state) {
  const detail = [state.headline, state.series && h("small.so-far", null, `Series: ${state.series}`)];
  return [
    state.over ? header("Game over", counted(state.deal, "deal")) : header(`Deal ${state.deal}`, detail),
    state.over ? finale(state) : tiles(state, cheering),
    headStart(state) || checked(state) || (state.watch && !state.over && watchSays(state.watch)),
    state.last_turns ? lastTurns(() => finishers.ticked) : news(state),
    confetti(state),
  ];
}

function headStart({ head_start: offered, seen: [game] }) {
  if (!offered || recall("no head start") === game) return null;
  return h(
    "aside.strip.asks.head-start",
    { key: "head start" },
    h("p", { role: "status" }, h("b", null, `${offered.why} `), offered.offer),
    button("Head start", () => tap("head-start"), { kind: "primary", waits: "head-start" }),
    roundButton("No head start", "close", () => remember("no head start", game)),
  );
}

/** A check that some phone is making. A television never leaves this page, so the verdict comes to it. */
function checked(state) {
  const shown = state.check ?? state.overview;
  if (!shown || shown.whose) return null;
  const whose = state.check ? `${seatOf(state, shown.player)?.name}: ` : "";
  const words = h("p", { role: "status" }, h("b", null, whose, shown.headline), " · ", shown.reasons[0]);
  return h(
    "aside.strip",
    { key: "check" },
    sign(shown),
    words,
    button("Look", () => go("check")),
  );
}

export function lastTurns(ticked) {
  const done = () => tap("last-turns", { players: ticked() });
  return h(
    "footer.news.asks",
    { key: "last turns" },
    h("p", { role: "status" }, h("b", null, "Last turns! "), "Who else finishes?"),
    roundButton("Undo", "undo", () => tap("undo"), { waits: "undo" }),
    button("Done", done, { kind: "primary", waits: "last-turns" }),
  );
}

function news(state) {
  return h(
    "footer.news",
    null,
    h("p", { role: "status" }, state.news),
    state.can_redo && roundButton("Redo", "redo", () => tap("redo"), { waits: "redo" }),
    undoButton(state),
  );
}

export function confetti(state) {
  if (!cheering || !state.cheer) return null;
  const winners = state.cheer.winners.map((id) => seatOf(state, id));
  const piece = (_, at) => {
    const place = { "--x": (at * 37) % 100, "--late": ((at * 53) % 100) / 100, "--spin": ((at * 71) % 200) - 100 };
    return h("i", { style: { ...colours(winners[at % winners.length]), ...place } });
  };
  return h("div.confetti", { key: cheering, "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}

export function undoButton(state) {
  return button("Undo", () => tap("undo"), { sign: "undo", waits: "undo", disabled: !state.can_undo });
}
