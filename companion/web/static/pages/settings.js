// This device's own choices.

import { h } from "../dom.js";
import { header, icon, row } from "../parts.js";
import { isOn, toggle } from "../senses.js";
import { recall, remember } from "../shell.js";

const SENSES = [
  ["speech", "Read aloud", "Wins, verdicts and rulings"],
  ["sound", "Sounds", "A tune for a win or a verdict"],
  ["motion", "Motion", "Confetti, and cards being dealt"],
];
const THEMES = [
  [null, "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function view(state) {
  const sense = ([name, title, detail]) => {
    const end = h("span.switch", null, h("i", null, isOn(name) && icon("tick")));
    return row(name, title, detail, () => toggle(name), { role: "switch", "aria-checked": isOn(name), end });
  };
  const theme = ([name, label]) => {
    const chosen = recall("theme") === name;
    return h(
      "button",
      { type: "button", "aria-pressed": chosen, onclick: () => remember("theme", name) },
      chosen && icon("tick"),
      label,
    );
  };
  const open = location.protocol === "http:" && !isSecureContext;
  return [
    header("Settings", "For this device only"),
    h(
      "div.scrolls.stack",
      null,
      h("div.group", null, SENSES.map(sense)),
      h("h2.label", null, "Colours"),
      h("div.segments", { role: "group", "aria-label": "Colours" }, THEMES.map(theme)),
      h("h2.label", null, `Game ${state.game}`),
      h(
        "p.hint",
        null,
        "This page plays that game and its rematches. Players and house rules are changed on the laptop.",
      ),
      open &&
        h("p.hint", null, "Nothing goes to the internet, but others on this Wi-Fi could read what the page sends."),
    ),
  ];
}
