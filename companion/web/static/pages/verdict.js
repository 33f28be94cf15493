// A check's verdict, and what can be done about it. A photo and the live camera share these.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { animal, button, card, faceName, icon, JUDGED, seatOf } from "../parts.js";
import { openSheet } from "../shell.js";

const OK = { complete: true, incomplete: false, unsure: null };
const DECKS = { regal: "number cards", standard: "playing cards" };

const act = (check, name, body) => tap(`check/${name}`, { check: check.id, ...body });
const tone = (check) => JUDGED[OK[check.verdict]]?.[0] ?? "plain";

export const endCheck = (check) => act(check, "end");

export function sign(check) {
  const mark = check.verdict ? icon(JUDGED[OK[check.verdict]][1]) : h("span.spinner");
  return h("span.verdict-sign", { class: tone(check) }, mark);
}

export function banner(state, check, ...more) {
  const seat = seatOf(state, check.player);
  return h(
    "section.verdict",
    { class: tone(check), role: "status" },
    h("div", null, sign(check), h("h2", null, check.headline), seat && animal(seat)),
    check.reasons.map((reason) => h("p", null, reason)),
    check.hint && h("p.hint", null, check.hint),
    more,
  );
}

/** One tap for what the camera thinks would help. */
export function offers(check) {
  const { guess, other_deck: deck } = check;
  const offer = (words, label, name, body) =>
    h(
      "div.offer",
      null,
      h("p", null, words),
      button(label, () => act(check, name, body), { kind: "primary", waits: `check/${name}` }),
    );
  const rival = (_, at) =>
    button(`Tableau ${at + 1}`, () => act(check, "pick", { rival: at + 1 }), {
      kind: check.picked === at && "primary",
      "aria-pressed": check.picked === at,
    });
  return [
    check.rivals > 0 && h("div.actions.rivals", null, Array.from({ length: check.rivals }, rival)),
    guess && offer(guess.question, "Yes, it is", "confirm", { slot: guess.slot, face: guess.face }),
    deck && offer(`Read them as ${DECKS[deck]}?`, "Switch deck", "switch-deck"),
    check.can_learn && offer("Remember that card for next time?", "Learn it", "learn"),
  ];
}

export function slots(check) {
  if (check.needs_pick) return null;
  const slotButton = (slot) => {
    const [kind, mark, word] = JUDGED[slot.ok];
    const what = slot.ok === null ? word : `${faceName(slot.face)}, ${word}`;
    return h(
      "button.slot",
      {
        type: "button",
        class: kind,
        onclick: () => correct(slot.slot),
        "aria-label": `Slot ${slot.slot}: ${what}${slot.corrected ? ", corrected" : ""}`,
      },
      card(slot.face),
      h("small", null, slot.slot, icon(mark), slot.corrected && icon("pen")),
    );
  };
  return [
    h("div.slots", { role: "group", "aria-label": "Tap a slot to correct it" }, check.slots.map(slotButton)),
    check.can_take_back
      ? button("Take back the corrections", () => act(check, "take-back"), { kind: "quiet", sign: "undo" })
      : h("p.hint.centred", null, "Did I misread a card? Tap it."),
  ];
}

export function touch(check, mark) {
  if (mark.rival) act(check, "pick", { rival: mark.rival });
  else if (mark.slot) correct(mark.slot);
}

function correct(slot) {
  openSheet(({ check }) => {
    if (!check?.slots[slot - 1]) return null;
    const choice = (face) => {
      const onclick = async () => (await act(check, "correct", { slot, face })) && openSheet(null);
      const word = !Number(face) && h("small", null, faceName(face));
      return h("button.slot", { type: "button", onclick, "aria-label": faceName(face) }, card(face), word);
    };
    return { title: `What is in slot ${slot}?`, body: h("div.slots", null, [...check.faces, null].map(choice)) };
  });
}

/** `then` is called once the win is saved. */
export function hasALastTurn({ last_turns: last }, player) {
  return Boolean(last?.dealt.includes(player) && !last.winners.includes(player));
}

export function record(state, check, then) {
  const won = hasALastTurn(state, check.player) ? "Finished too" : "Record the win";
  const [name, label, kind] =
    check.verdict === "complete" ? ["record", won, "primary"] : ["accept", "Accept anyway", null];
  const onclick = async () => (await act(check, name)) && then();
  return button(label, onclick, { key: name, kind, sign: kind && "trophy", waits: `check/${name}` });
}
