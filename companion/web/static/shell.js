// What every page shares: which one is showing, the sheet over it, the message under it, and what is remembered.

const TOAST_MS = 4500;

export const shell = { page: "score", sheet: null, toast: null, paint: () => {} };
let due = false;

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    shell.paint();
  });
}

/** The address keeps its secret and never changes, so a reload or the phone's Back button goes by the history's state. */
export function go(page, { replace = false } = {}) {
  if (page === shell.page) return;
  history[replace ? "replaceState" : "pushState"]({ page }, "");
  show(page);
}

export function show(page) {
  shell.page = page;
  shell.sheet = null;
  redraw();
}

/** `sheet` is called at every redraw. It gives a title and a body, or nothing once it no longer applies. */
export function openSheet(sheet) {
  shell.sheet = sheet;
  redraw();
}

export function toast(text, { bad = false } = {}) {
  const shown = { text, bad };
  shell.toast = shown;
  redraw();
  setTimeout(
    () => {
      if (shell.toast === shown) shell.toast = null;
      redraw();
    },
    TOAST_MS * (bad ? 2 : 1),
  );
}

const remembered = new Map();

// A browser may forbid storage, and the page must work all the same.
export function recall(key) {
  if (!remembered.has(key)) {
    try {
      remembered.set(key, JSON.parse(localStorage.getItem(key)));
    } catch {
      remembered.set(key, null);
    }
  }
  return remembered.get(key);
}

export function remember(key, value) {
  remembered.set(key, value);
  redraw();
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}
