// A watched table: what the watch says, and the names to confirm before it begins.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { button, icon } from "../parts.js";

const act = (label, name, options, body) =>
  button(label, () => tap(`watch/${name}`, body), { waits: `watch/${name}`, ...options });

export function watchSays({ question, hint, status, in_doubt: inDoubt }) {
  if (question) {
    const answer = (label, yes) => act(label, "answer", { kind: yes && "primary" }, { question, yes });
    return h(
      "aside.strip.asks",
      { key: "question" },
      h("p", { role: "status" }, h("b", null, question)),
      answer("Yes", true),
      answer("No", false),
    );
  }
  const worried = Boolean(hint || inDoubt);
  return h(
    "aside.strip",
    { class: worried && "asks" },
    icon(worried ? "doubt" : "video"),
    h("p", { role: "status" }, hint ?? status),
  );
}

export const startWatch = (label, kind) => act(label, "start", { kind, sign: "video" });

/** For the phone that is the camera. */
export function watchControls(watch, lent) {
  const stop = act("Stop watching", "stop", { kind: "quiet" });
  if (watch.stage === "watching") {
    const again = (watch.unseated || !lent) && startWatch(lent ? "Name the seats again" : "Watch through this phone");
    return [watchSays(watch), again, stop];
  }
  return [
    h("p", { role: "status" }, h("b", null, watch.status), " ", watch.troubles[0]),
    !lent && startWatch("Watch through this phone"),
    h("div.actions", null, act("Turn", "turn", { sign: "redo" }), act("Reverse", "reverse", { sign: "flip" })),
    act("Yes, keep score", "confirm", { kind: "primary", sign: "tick", disabled: !watch.can_confirm }),
    stop,
  ];
}
