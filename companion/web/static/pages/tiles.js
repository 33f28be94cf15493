// A tile for each player, as large as the screen allows.

import { h } from "../dom.js";
import { pending, tap } from "../link.js";
import { animal, button, card, colours, counted, icon } from "../parts.js";
import { redraw, toast } from "../shell.js";

// In ems, as board.css lays them out: the least room that a tile needs, and how much of that is not for its cards.
const SHAPES = {
  tall: { width: 10.6, height: 12.6, besides: [1.4, 9] },
  wide: { width: 19.4, height: 7.6, besides: [8.2, 4.6] },
  slim: { width: 19.4, height: 3.3, besides: [12.5, 0.4], lastResort: true },
};
// The size's digits and the cards beside them, in their own ems.
const DEALT = [9.2, 3];
const GAP = 0.8;
const SMALLEST_EM = 13.5;

/** Those who are ticked as finishers in the last turns of the state `seen`. Nothing is saved until Done. */
export const finishers = { seen: "", ticked: [] };

/** `cheering` tells one celebration from the next, and is 0 between them. */
export function tiles(state, cheering) {
  if (finishers.seen !== String(state.seen)) Object.assign(finishers, { seen: String(state.seen), ticked: [] });
  const drawn = state.seats.map((seat) => tile(state, seat, state.cheer?.winners.includes(seat.id) && cheering));
  return h("ul.seats", { "aria-label": "Players" }, drawn);
}

/** Chooses the shape and the number of columns that make the tiles largest. */
export function fitTiles(state) {
  const list = document.querySelector(".seats");
  if (!list) return;
  const [width, height, count] = [list.clientWidth, list.clientHeight, state.seats.length];
  const option = (name, shape, columns) => {
    const rows = Math.ceil(count / columns);
    const across = width / (columns * (shape.width + GAP) + GAP);
    const fits = Math.min(across, height / (rows * (shape.height + GAP) + GAP));
    // Where nothing fits, the tiles scroll down, and never sideways.
    const em = Math.min(Math.max(fits, SMALLEST_EM), across);
    const room = (length, many) => (length / em - GAP) / many - GAP;
    const spare = [
      room(width, columns) - shape.besides[0],
      Math.max(room(height, rows), shape.height) - shape.besides[1],
    ];
    const cards = Math.min(spare[0] / DEALT[0], spare[1] / DEALT[1]);
    const drawbacks = (fits < SMALLEST_EM ? 0.1 : 1) * (em < SMALLEST_EM ? 0.1 : 1) * (shape.lastResort ? 0.4 : 1);
    const merit = fits * Math.sqrt(Math.min(cards, 1.5)) * (count / (columns * rows)) ** 0.25 * drawbacks;
    return { name, shape, columns, em, cards, merit };
  };
  const options = Object.entries(SHAPES).flatMap((shape) => state.seats.map((_, at) => option(...shape, at + 1)));
  const { name, shape, columns, em, cards } = options.reduce((best, one) => (one.merit > best.merit ? one : best));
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
    progress(seat, state.chances[seat.id], cheered),
    state.last_turns ? finishedToo(state.last_turns, seat) : won(seat),
  );
}

export function layout(seat, cheered) {
  const slots = (!cheered && seat.watched?.slots) || Array(seat.size).fill("BACK");
  const cards = slots.map((face, at) =>
    card(face, { style: { "--at": at }, class: seat.watched?.wrong.includes(at + 1) && "wrong" }),
  );
  return h("div.tableau", { key: cheered || 0, style: { "--across": Math.min(seat.size, 5) } }, cards);
}

function progress(seat, chance, cheered) {
  if (cheered) return h("p.progress", null, h("b", null, `Deal ${counted(seat.size, "card")}!`));
  return h(
    "p.progress",
    null,
    seat.watched
      ? h("b", null, seat.watched.says)
      : h("span", null, `Round ${seat.round}${chance ? "" : ` of ${seat.rounds}`}`),
    chance && h("b", { role: "img", "aria-label": `${chance} chance of winning` }, chance),
  );
}

function won(seat) {
  const id = `win ${seat.id}`;
  const record = async () => {
    const answer = await tap("win", { player: seat.id }, id);
    if (answer?.counted === false) toast("Counted once.");
  };
  // A long name is on the tile already, and would be cut short here.
  const named = seat.name.length > 6 ? "Won" : [h("span.name", { dir: "auto" }, seat.name), " won"];
  const label = pending(id) ? "Saving…" : named;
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
