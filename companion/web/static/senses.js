// Speech, sound, motion and the theme. Each device has its own choices, and starts from the laptop's.

import { link } from "./link.js";
import { recall, remember, toast } from "./shell.js";

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
const calmDevice = matchMedia("(prefers-reduced-motion: reduce)");
let speakers = null;

export function isOn(sense) {
  const usual = sense === "motion" && calmDevice.matches ? false : link.state?.preferences?.[sense];
  return recall(sense) ?? usual ?? false;
}

export function toggle(sense) {
  if (sense === "speech" && !isOn(sense) && !localVoice()) {
    toast("This device has no English voice that works offline. Add one in its settings, and try again.", {
      bad: true,
    });
    return;
  }
  remember(sense, !isOn(sense));
  if (sense === "speech") {
    globalThis.speechSynthesis?.cancel();
    say("I will read out what happens.");
  } else if (sense === "sound") play("complete");
}

export function applyLooks() {
  const theme = recall("theme") ?? (darkDevice.matches ? "dark" : "light");
  Object.assign(document.documentElement.dataset, { theme, motion: isOn("motion") });
  document.querySelector("meta[name=theme-color]").content = theme === "dark" ? "#0d1718" : "#f4f1e8";
}

/** Any other voice would send the children's names to somebody's server. */
function localVoice() {
  const voices = globalThis.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const english = voices.filter((voice) => voice.lang.startsWith("en"));
  return (
    english.find((voice) => voice.default) ?? english.find(({ lang }) => lang === navigator.language) ?? english[0]
  );
}

export function say(text) {
  const voice = isOn("speech") && !document.hidden && localVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.95 }));
}

export function play(tune) {
  if (!isOn("sound") || document.hidden || speakers?.state !== "running") return;
  let at = speakers.currentTime;
  for (const [frequency, seconds] of link.state.tunes[tune]) {
    const note = new OscillatorNode(speakers, { frequency, type: "triangle" });
    const loudness = new GainNode(speakers, { gain: 0 });
    loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.25, at + 0.01);
    loudness.gain.linearRampToValueAtTime(0, at + seconds);
    note.connect(loudness).connect(speakers.destination);
    note.start(at);
    at += seconds;
    note.stop(at);
  }
}

// A browser lends its speakers only after a tap, and starts to list its voices only when first asked.
addEventListener("click", () => {
  if (!isOn("sound")) return;
  speakers ??= new AudioContext();
  speakers.resume();
});
localVoice();
darkDevice.addEventListener("change", applyLooks);
