// Asking the referee, by typing or with the keyboard's dictation.

import { h } from "../dom.js";
import { pending, request, tap } from "../link.js";
import { button, header, icon, roundButton, tableau } from "../parts.js";
import { say } from "../senses.js";
import { go, redraw } from "../shell.js";

const EXAMPLES = [
  "Can I finish with a wild?",
  "What does a garbage card do?",
  "Who goes first?",
  "She peeked at a card",
];

const field = Object.assign(document.createElement("input"), {
  type: "text",
  maxLength: 1000,
  placeholder: "What happened?",
  enterKeyHint: "send",
  autocomplete: "off",
});
field.setAttribute("aria-label", "Your question");

let asked = null;

async function ask(question) {
  const answer = question.trim() && (await tap("ask", { question }));
  if (!answer) return;
  field.value = "";
  field.blur();
  asked = { question, seen: answer.state.seen, ...answer };
  choose(answer.no_ruling ? null : answer.rulings[0]);
}

function choose(ruling) {
  asked.shown = ruling;
  say(ruling?.say ?? asked.no_ruling);
  redraw();
}

export function enter() {
  // The laptop loads its rulebook while the question is being typed.
  request("prepare-referee", { body: {} }).catch(() => {});
}

export function view() {
  const onsubmit = (event) => {
    event.preventDefault();
    ask(field.value);
  };
  const send = roundButton("Ask", "send", null, { type: "submit", kind: "round primary", waits: "ask" });
  return [
    header("Referee", "By this table's rules"),
    h("form.question", { onsubmit }, field, send),
    h("div.scrolls.stack", { key: asked?.shown ?? asked, "aria-busy": pending("ask") }, asked ? answer() : welcome()),
  ];
}

const questions = (label, entries) => [
  h("h2.label", null, label),
  h(
    "div.group",
    null,
    entries.map(([words, onclick]) =>
      h("button.row", { type: "button", onclick }, h("span.words", null, words), icon("next")),
    ),
  ),
];

function welcome() {
  return [
    h("p.hint", null, "Type, or tap the microphone on your keyboard and say it."),
    questions(
      "People often ask",
      EXAMPLES.map((question) => [question, () => ask(question)]),
    ),
  ];
}

function answer() {
  const { question, shown, rulings, no_ruling: noRuling } = asked;
  const others = rulings.filter((other) => other !== shown).map((other) => [other.question, () => choose(other)]);
  const meant = shown && (noRuling || shown !== rulings[0]) ? shown.question : question;
  return [
    h("p.asked", { dir: "auto" }, meant),
    h("section.ruling", { role: "status" }, shown ? ruling(shown, meant === question) : h("p.says", null, noRuling)),
    others.length > 0 && questions(shown ? "Or did you mean" : "Did you mean", others),
  ];
}

function ruling(
  { reply, says: [first, ...notes], source, understood, picture, mends, mend_on_laptop: onLaptop },
  asAsked,
) {
  const [tone, sign, word] = reply ? ["good", "tick", "Yes"] : ["bad", "close", "No"];
  const mend = (label, at) => {
    const body = { question: asked.question, mend: label, seen: asked.seen };
    const onclick = async () => (await tap("mend", body, `mend ${at}`)) && done();
    return button(label, onclick, { kind: mends.length === 1 && "primary", waits: `mend ${at}` });
  };
  return [
    asAsked &&
      reply !== null &&
      h("div.reply", { class: tone }, h("span.verdict-sign", { class: tone }, icon(sign)), h("h2", null, word)),
    h("p.says", null, first),
    picture && tableau(picture),
    notes.map((note) => h("p", null, note)),
    mends.map(mend),
    onLaptop && h("p.hint", null, "The laptop's referee can put this right: press r there."),
    understood && h("p.hint", null, understood),
    h("p.source", null, source),
  ];
}

function done() {
  asked = null;
  go("score", { replace: true });
}
