// Puts the pages together, and tells the news aloud.

import { draw, h } from "./dom.js";
import { follow, link } from "./link.js";
import * as camera from "./pages/camera.js";
import * as check from "./pages/check.js";
import * as guide from "./pages/guide.js";
import * as referee from "./pages/referee.js";
import * as score from "./pages/score.js";
import * as settings from "./pages/settings.js";
import * as teach from "./pages/teach.js";
import { icon, notice, roundButton } from "./parts.js";
import { photos } from "./photo.js";
import { applyLooks, play, say } from "./senses.js";
import { go, openSheet, redraw, shell, show } from "./shell.js";

const PAGES = { score, check, camera, teach, referee, guide, settings };
const TABS = [
  ["score", "trophy", "Score"],
  ["check", "camera", "Check"],
  ["referee", "scales", "Referee"],
  ["guide", "book", "Rules"],
  ["settings", "settings", "Settings"],
];
const TUNES = { complete: "complete", incomplete: "not-yet", unsure: "unsure" };
const WAY_BACK = "Is this on the same Wi-Fi? If the laptop was restarted, press j on its board.";

const sheet = document.getElementById("sheet");
let entered = null;

function paint() {
  const { state, status } = link;
  const obstacle = inTheWay(state, status);
  const page = obstacle ? null : PAGES[shell.page];
  if (page !== entered) {
    entered?.leave?.();
    entered = page;
    page?.enter?.(state);
  }
  applyLooks();
  const fills = page?.fillsScreen?.();
  const lost = page && status === "lost";
  draw(document.getElementById("app"), [
    h(
      "div.lost",
      { role: "alert", class: lost && "now" },
      lost && [icon("lost"), h("p", null, h("b", null, "Out of touch. "), WAY_BACK)],
    ),
    h(
      "main",
      { key: obstacle ? "" : shell.page, class: fills ? "fills" : page && `${shell.page}-page` },
      obstacle ?? page.view(state),
    ),
    page && !fills && h("nav.tabs", { "aria-label": "Pages" }, TABS.map(tab)),
    h("div.toasts", { role: "status" }, shell.toast && h("p", { class: shell.toast.bad && "bad" }, shell.toast.text)),
  ]);
  paintSheet(page && shell.sheet?.(state));
  page?.drawn?.(state);
}

function inTheWay(state, status) {
  const scan = h("p", null, "Press j on the laptop's board, and scan the code that it shows.");
  if (status === "refused") return notice("laptop", "Scan the code to join", scan);
  if (state?.erased) return notice("cards", "This game was erased", scan);
  if (state) return null;
  return status === "lost" ? notice("lost", "Out of touch", h("p", null, WAY_BACK)) : h("span.spinner.large");
}

function tab([page, sign, label]) {
  const current = (PAGES[shell.page].under ?? shell.page) === page;
  // Back leads from any tab to the score, and from there out.
  const onclick = () => go(page, { replace: shell.page !== "score" });
  return h("button", { type: "button", onclick, "aria-current": current && "page" }, icon(sign), label);
}

function paintSheet(content) {
  if (!content) {
    shell.sheet = null;
    sheet.close();
    return;
  }
  const close = roundButton("Close", "close", () => openSheet(null));
  draw(sheet, [h("div", null, h("header", null, h("h2", { id: "sheet-title" }, content.title), close), content.body)]);
  if (!sheet.open) sheet.showModal();
}

link.onNews = (before, state) => {
  const [checked, was] = [state.check ?? state.overview, before.check ?? before.overview];
  const pointedOut = (watch) => watch?.question ?? watch?.hint;
  if (state.cheer && (String(state.seen) !== String(before.seen) || !before.cheer)) {
    play(state.over ? "game-won" : "win");
    say(state.cheer.say);
    score.celebrate();
  } else if (checked?.verdict && (checked.id !== was?.id || checked.verdict !== was.verdict)) {
    play(TUNES[checked.verdict]);
    say(checked.say);
  } else if (pointedOut(state.watch) && pointedOut(state.watch) !== pointedOut(before.watch)) {
    say(pointedOut(state.watch));
  }
};

sheet.onclose = () => sheet.open || openSheet(null);
sheet.onclick = (event) => event.target === sheet && openSheet(null);
addEventListener("popstate", (event) => show(event.state?.page ?? "score"));
addEventListener("resize", redraw);

photos.usualAim = () => entered?.photoPath?.(link.state);
shell.paint = paint;
const asked = history.state?.page ?? location.search.slice(1);
show(Object.hasOwn(PAGES, asked) ? asked : "score");
history.replaceState({ page: shell.page }, "", `/${location.hash}`);
follow();
