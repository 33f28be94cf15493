// The scoreboard: a tile for each player, as large as the screen allows.

import { h } from "../dom.js";
import { pending, tap } from "../link.js";
import { animal, button, card, colours, counted, header, icon, roundButton, seatOf } from "../parts.js";
import { go, redraw, toast } from "../shell.js";
import { finale } from "./finale.js";
import { sign } from "./verdict.js";

const CHEER_MS = 2600;
const CONFETTI = 28;
// In ems, as board.css lays them out: the least room that a tile needs, and how much of that is not for its cards.
const SHAPES = {
  tall: { width: 10.6, height: 12.6, besides: [1.4, 9] },
  wide: { width: 19.4, height: 7.6, besides: [8.2, 4.6] },
  slim: { width: 19.4, height: 3.3, besides: [12.5, 0.4], lastResort: true },
};
const GAP = 0.8;
const SMALLEST_EM = 13.5;

let cheering = 0;
let cheers = 0;
let finishers = { seen: "", ticked: [] };

export function celebrate() {
  const mine = ++cheers;
  cheering = mine;
  setTimeout(() => {
    if (cheering === mine) cheering = 0;
    redraw();
  }, CHEER_MS);
}

export function view(state) {
  if (finishers.seen !== String(state.seen)) finishers = { seen: String(state.seen), ticked: [] };
  const cheered = cheering && state.cheer ? state.cheer.winners : [];
  const tiles = () => state.seats.map((seat) => tile(state, seat, cheered.includes(seat.id)));
  return [
    state.over ? header("Game over", counted(state.deal, "deal")) : header(`Deal ${state.deal}`, state.headline),
    state.over ? finale(state) : h("ul.seats", { "aria-label": "Players" }, tiles()),
    state.last_turns ? lastTurns() : news(state),
    cheered.length > 0 && confetti(cheered.map((id) => seatOf(state, id))),
  ];
}

/** Chooses the shape and the number of columns that make the tiles largest. */
export function drawn(state) {
  const list = document.querySelector(".seats");
  if (!list) return;
  const [width, height, count] = [list.clientWidth, list.clientHeight, state.seats.length];
  const options = Object.entries(SHAPES).flatMap(([name, shape]) =>
    state.seats.map((_, index) => {
      const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
      const across = width / (columns * (shape.width + GAP) + GAP);
      const fits = Math.min(across, height / (rows * (shape.height + GAP) + GAP));
      // Where nothing fits, the tiles scroll down, and never sideways.
      const em = Math.min(Math.max(fits, SMALLEST_EM), across);
      const drawbacks = (fits < SMALLEST_EM ? 0.1 : 1) * (em < SMALLEST_EM ? 0.1 : 1) * (shape.lastResort ? 0.4 : 1);
      const merit = fits * (count / (columns * rows)) ** 0.25 * drawbacks;
      return { name, shape, columns, rows, em, merit };
    }),
  );
  const { name, shape, columns, rows, em } = options.reduce((best, one) => (one.merit > best.merit ? one : best));
  const room = (length, tiles) => (length / em - GAP) / tiles - GAP;
  const [spareWidth, spareHeight] = [room(width, columns), Math.max(room(height, rows), shape.height)];
  const cards = Math.min((spareWidth - shape.besides[0]) / 9.2, (spareHeight - shape.besides[1]) / 3);
  list.dataset.shape = name;
  const sizes = {
    "font-size": `${em}px`,
    "--columns": columns,
    "--least": `${shape.height}em`,
    "--cards": `${cards}em`,
  };
  for (const [key, value] of Object.entries(sizes)) list.style.setProperty(key, value);
}

function tile(state, seat, cheered) {
  const badges = [
    seat.badge &&
      h(
        "span.badge",
        { class: seat.badge === "leads" && "leads" },
        seat.badge === "leads" && icon("crown"),
        seat.badge,
      ),
    seat.opens && h("span.badge", null, icon("play"), "opens"),
  ];
  const name = h("h2", { dir: "auto", class: seat.name.length > 9 && "long" }, seat.name);
  return h(
    "li.seat",
    { key: seat.id, style: colours(seat), class: cheered ? "cheered" : !seat.playing && !state.last_turns && "away" },
    h("div.who", null, animal(seat), name),
    h("div.badges", null, badges),
    h(
      "div.dealt",
      { role: "img", "aria-label": counted(seat.size, "card") },
      h("b.size", null, seat.size),
      layout(seat, cheered),
    ),
    progress(seat, cheered),
    state.last_turns ? finishedToo(state.last_turns, seat) : won(seat),
  );
}

function layout(seat, cheered) {
  const slots = seat.watched?.slots ?? Array(seat.size).fill("BACK");
  const cards = slots.map((face, at) =>
    card(face, { style: { "--at": at }, class: seat.watched?.wrong.includes(at + 1) && "wrong" }),
  );
  return h("div.tableau", { key: cheered && cheering, style: { "--across": Math.min(seat.size, 5) } }, cards);
}

function progress(seat, cheered) {
  if (cheered) return h("p.progress", null, h("b", null, `Deal ${counted(seat.size, "card")}!`));
  return h(
    "p.progress",
    null,
    seat.watched ? h("b", null, seat.watched.says) : h("span", null, `Round ${seat.round} of ${seat.rounds}`),
    seat.chance && h("b", { role: "img", "aria-label": `${seat.chance} chance of winning` }, seat.chance),
  );
}

function won(seat) {
  const id = `win ${seat.id}`;
  const record = async () => {
    const answer = await tap("win", { player: seat.id }, id);
    if (answer?.counted === false) toast("Counted once.");
  };
  const label = pending(id) ? "Saving…" : [h("span.name", { dir: "auto" }, seat.name), " won"];
  return button(label, record, {
    kind: "won",
    sign: "trophy",
    waits: id,
    disabled: !seat.playing,
    "aria-label": `${seat.name} won`,
  });
}

function finishedToo({ winners, dealt }, seat) {
  const first = winners.includes(seat.id);
  const ticked = first || finishers.ticked.includes(seat.id);
  const tick = () => {
    finishers.ticked = ticked ? finishers.ticked.filter((id) => id !== seat.id) : [...finishers.ticked, seat.id];
    redraw();
  };
  return button(first ? "First" : "Me too", tick, {
    kind: "won too",
    sign: ticked ? "tick" : "doubt",
    disabled: first || !dealt.includes(seat.id),
    "aria-pressed": ticked,
    "aria-label": `${seat.name} finished ${first ? "first" : "too"}`,
  });
}

const undo = (state) => button("Undo", () => tap("undo"), { sign: "undo", waits: "undo", disabled: !state.can_undo });

function lastTurns() {
  const done = () => tap("last-turns", { players: finishers.ticked });
  return h(
    "footer.news.asks",
    { key: "last turns" },
    h("p", { role: "status" }, h("b", null, "Last turns! "), "Who else finishes?"),
    roundButton("Undo", "undo", () => tap("undo"), { waits: "undo" }),
    button("Done", done, { kind: "primary", waits: "last-turns" }),
  );
}

function news(state) {
  const { check } = state;
  if (check) {
    const words = [h("b", null, `${seatOf(state, check.player)?.name}: ${check.headline}. `), check.reasons[0]];
    return h(
      "footer.news",
      { key: "check" },
      sign(check),
      h("p", { role: "status" }, words),
      button("Look", () => go("check")),
    );
  }
  return h(
    "footer.news",
    null,
    h("p", { role: "status" }, state.news),
    state.can_redo && roundButton("Redo", "redo", () => tap("redo"), { waits: "redo" }),
    undo(state),
  );
}

function confetti(winners) {
  const piece = (_, at) => {
    const place = { "--x": (at * 37) % 100, "--late": ((at * 53) % 100) / 100, "--spin": ((at * 71) % 200) - 100 };
    return h("i", { style: { ...colours(winners[at % winners.length]), ...place } });
  };
  return h("div.confetti", { key: cheering, "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}
