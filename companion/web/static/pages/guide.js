// How to play, under the rules in force.

import { h } from "../dom.js";
import { link, request } from "../link.js";
import { header, tableau } from "../parts.js";
import { redraw } from "../shell.js";

let guide = { of: null, parts: null };

/** The rules may change with any event, and a try that failed is made again when the laptop is back. */
export function drawn(state) {
  const of = `${state.seen} ${link.status}`;
  if (guide.of === of) return;
  guide.of = of;
  request("guide", { body: {} }).then(
    ({ parts }) => {
      guide = { ...guide, parts };
      redraw();
    },
    () => {},
  );
}

export function view(state) {
  const section = ({ heading, text, picture }) =>
    h("section", null, h("h2", null, heading), h("p", null, text), picture && tableau(picture));
  return [
    header("How to play", state.rules),
    guide.parts ? h("div.scrolls.guide", { tabindex: 0 }, guide.parts.map(section)) : h("span.spinner.large"),
  ];
}
