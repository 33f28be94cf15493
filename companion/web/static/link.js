// The line to the laptop. The page shows only states that the laptop has sent, and it sends them once they are saved.

import { recall, redraw, remember, toast } from "./shell.js";

// The laptop answers within 4 s even when it has no news.
const NEWS_MS = 7000;
const TAP_MS = 12000;
// These save nothing, and may have to wait while the laptop loads its rulebook or its card reader.
const PATIENT = { taps: /^(ask|photo)/, ms: 60000 };
export const NO_ANSWER = "The laptop did not answer. Try again.";
const RETRY_MS = 800;
const DOUBLE_TAP_MS = 400;

/** `status` is "joining", "live", "lost" or "refused". */
export const link = { state: null, status: "joining", onNews: () => {} };

export const secret = location.hash.slice(1).replace(/[^\w-]/g, "") || recall("secret") || "";
const page = recall("page") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
remember("page", page);

const underWay = new Map();
let asking = new AbortController();

/** The laptop said no, and changed nothing. */
export class Refused extends Error {
  constructor(status, told) {
    super(`${told.problem} ${told.next_step}`);
    this.status = status;
  }
}

export async function request(path, { body, ms = TAP_MS, control = new AbortController() } = {}) {
  const timer = setTimeout(() => control.abort(), ms);
  try {
    const response = await fetch(`/api/${path}`, {
      method: body ? "POST" : "GET",
      body: body && (body instanceof Blob ? body : JSON.stringify(body)),
      headers: { Authorization: `Bearer ${secret}`, "X-Page": page },
      cache: "no-store",
      signal: control.signal,
    });
    if (!response.ok) throw new Refused(response.status, await response.json());
    if (response.status === 204) return null;
    return await (response.headers.get("Content-Type").startsWith("image/") ? response.blob() : response.json());
  } finally {
    clearTimeout(timer);
  }
}

/** Whether this tap is still waiting for the laptop. */
export const pending = (id) => underWay.get(id) === Infinity;

/** Gives the laptop's answer, or nothing after telling the user why not. `id` tells one button from another. */
export async function tap(name, body = {}, id = name) {
  if (Date.now() < underWay.get(id)) return null;
  const wasLost = link.status === "lost";
  const patient = PATIENT.taps.test(name);
  const began = Date.now();
  underWay.set(id, Infinity);
  redraw();
  try {
    const sent = body instanceof Blob ? body : { seen: link.state.seen, ...body };
    const answer = await request(name, { body: sent, ms: patient ? PATIENT.ms : TAP_MS });
    take(answer.state);
    if (answer.told) toast(answer.told);
    return answer;
  } catch (error) {
    const silence = wasLost
      ? "Not saved: the laptop cannot be reached."
      : "The laptop did not answer, so that may not be saved. Look again when it is back.";
    toast(error instanceof Refused ? error.message : patient ? NO_ANSWER : silence, { bad: true });
    if (!(error instanceof Refused)) askAgain();
    return null;
  } finally {
    // The laptop counts a doubled win once, and says so. It could not tell a doubled undo from two.
    underWay.set(id, name === "undo" || name === "redo" ? began + DOUBLE_TAP_MS : 0);
    redraw();
  }
}

function take(state, { fresh = false } = {}) {
  const before = link.state;
  if (state && (fresh || state.version > before.version)) {
    link.state = state;
    if (before) link.onNews(before, state);
  }
  redraw();
}

function askAgain() {
  asking.abort("again");
}

export async function follow() {
  // After any break the whole state is asked for, and believed whatever its version: the laptop may have restarted.
  let fresh = true;
  for (;;) {
    // A browser allows six connections to the laptop, and tabs in the background must not hold them.
    while (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    asking = new AbortController();
    try {
      take(await request(`state?after=${fresh ? "" : link.state.version}`, { ms: NEWS_MS, control: asking }), {
        fresh,
      });
      if (link.status !== "live") remember("secret", secret);
      link.status = "live";
      fresh = false;
    } catch (error) {
      fresh = true;
      if (asking.signal.reason === "again") continue;
      link.status = error.status === 401 ? "refused" : "lost";
      redraw();
      if (link.status === "refused") return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// A phone drops a sleeping page's connection without a word.
document.addEventListener("visibilitychange", askAgain);
addEventListener("online", askAgain);
addEventListener("offline", askAgain);
// Scanning another table's code changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
