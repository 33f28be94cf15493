// The end of a game: who won, something for everybody, and the rematch.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { animal, button, colours, counted, icon } from "../parts.js";

export function finale(state) {
  const winners = state.seats.filter((seat) => seat.winner);
  const { series, note, head_start: headStart } = state.finale ?? {};
  const again = (body) => () => tap("rematch", body);
  return h(
    "div.finale.scrolls",
    null,
    h(
      "section.winner",
      { style: winners[0] && colours(winners[0]), class: !winners.length && "nobody" },
      winners.length > 0 && h("div.podium", null, icon("crown"), h("div", null, winners.map(animal))),
      h("h2", { dir: "auto" }, state.headline),
      note && h("p", null, note),
      series && h("p.series", null, series),
    ),
    h("ul.awards.group", { "aria-label": "Players" }, state.seats.map(award)),
    h(
      "div.actions",
      null,
      headStart && h("p.hint", null, headStart.says),
      headStart &&
        button(headStart.offer, again({ head_start: true }), { kind: "primary", sign: "play", waits: "rematch" }),
      button("Play again", again(), { kind: !headStart && "primary", sign: "flip", waits: "rematch" }),
    ),
  );
}

function award(seat) {
  const words = [
    h("b", { dir: "auto" }, seat.name),
    h("small", null, seat.award ?? `Won ${counted(seat.deals_won, "deal")}.`),
  ];
  return h("li.row", null, animal(seat), h("span.words", null, words));
}
