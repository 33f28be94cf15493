// The end of a game: who won, something for everybody, and the rematch.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { animal, button, colours, counted, icon } from "../parts.js";

export function finale(state) {
  const winners = state.seats.filter((seat) => seat.winner);
  const podium = [...winners, ...state.seats.filter((seat) => seat.honoured)];
  return h(
    "div.finale",
    null,
    h(
      "section.winner",
      { style: winners[0] && colours(winners[0]), class: !winners.length && "nobody" },
      winners.length > 0 && h("div.podium", null, icon("crown"), h("div", null, podium.map(animal))),
      h("h2", { dir: "auto" }, state.headline),
      state.why && h("p", null, state.why),
      state.series && h("p.series", null, `Series: ${state.series}`),
    ),
    h("ul.awards.group", { "aria-label": "Awards", tabindex: 0 }, state.seats.map(award)),
    h("div.actions", null, playAgain()),
  );
}

function award(seat) {
  const words = [
    h("b", { dir: "auto" }, seat.name),
    h("small", null, seat.award ?? `Won ${counted(seat.deals_won, "deal")}`),
  ];
  return h(
    "li.row",
    null,
    animal(seat),
    h("span.words", null, words),
    h("span.prize", { "aria-hidden": true }, seat.prize),
  );
}

export function playAgain() {
  return button("Play again", () => tap("rematch"), { kind: "primary", sign: "flip", waits: "rematch" });
}
