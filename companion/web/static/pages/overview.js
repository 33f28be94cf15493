// The verdict on a photo of the whole table.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { animal, button, header, icon, roundButton, seatOf } from "../parts.js";
import { marked } from "../photo.js";
import { go } from "../shell.js";
import { banner, endCheck, sign } from "./verdict.js";

const closer = (shown) => ({ extra: roundButton("Close the check", "close", () => endCheck(shown)) });

function whose(state, { id, headline, whose: players }) {
  const person = (player) => {
    const seat = seatOf(state, player);
    const onclick = () => tap("table/look", { check: id, player });
    return h("button.person", { type: "button", onclick }, animal(seat), h("b", { dir: "auto" }, seat.name));
  };
  const question = h("div.stack", null, h("h2.task", null, headline), h("div.people", null, players.map(person)));
  return [header("Check", null, closer({ id })), h("div.scrolls.result", { key: id }, question, marked(id, []))];
}

export function overview(state, newPhoto) {
  if (state.overview.whose) return whose(state, state.overview);
  const { id, players, guessed } = state.overview;
  const act = (name, player) => tap(`table/${name}`, { check: id, player });
  const turn = (label, name, mark) => button(label, () => act(name), { sign: mark, waits: `table/${name}` });
  const reseat = (words) =>
    h(
      "div.reseat",
      null,
      h("p", null, words),
      turn("Turn", "turn", "redo"),
      players.length > 2 && turn("Reverse", "reverse", "flip"),
    );
  const line = (one) => {
    const seat = seatOf(state, one.player);
    const words = h("span.words", null, h("b", { dir: "auto" }, seat.name), h("small", null, one.says));
    return h(
      "button.row",
      { type: "button", onclick: () => act("look", seat.id) },
      animal(seat),
      words,
      one.verdict === "complete" && sign(one),
      icon("next"),
    );
  };
  const record = ({ player }) => {
    const onclick = async () => (await act("record", player)) && go("score", { replace: true });
    return button(`Record ${seatOf(state, player).name}'s win`, onclick, {
      kind: "primary",
      sign: "trophy",
      waits: "table/record",
    });
  };
  const finishers = players.filter((one) => one.verdict === "complete");
  return [
    header("The whole table", null, closer(state.overview)),
    h(
      "div.scrolls.result",
      { key: id },
      banner(state, state.overview, guessed && reseat("I guessed who sits where.")),
      marked(
        id,
        players.flatMap((one) => one.marks),
        (mark) => act("look", mark.player),
      ),
      h("div.stack", null, h("div.group", null, players.map(line)), !guessed && reseat("Names in the wrong places?")),
    ),
    h(
      "footer.actions",
      null,
      finishers.length ? finishers.map(record) : button("New photo", newPhoto, { kind: "primary", sign: "camera" }),
    ),
  ];
}
