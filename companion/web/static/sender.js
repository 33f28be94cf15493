// The live camera's frames. Only one is ever on its way, so a slow link loses frames and never falls behind.

import { Refused, request } from "./link.js";
import { encode } from "./photo.js";
import { redraw } from "./shell.js";

const SIDES = [960, 1280, 1920, 2560];
const QUALITY = 0.8;
const FRAME_MS = 100;
// While nobody reads them, an empty frame now and then says that the camera is still here.
const RESTING_MS = 300;
// A change of size makes the laptop look at everything afresh, so it takes a run of slow or quick frames.
const SLOW = { ms: 450, run: 4 };
const QUICK = { ms: 110, run: 30 };
const FRAME_LOST_MS = 4000;
const AT_REST = { marks: [], heard: false, wanted: false, trouble: null, broken: false };
const TROUBLES = {
  NotAllowedError: "The camera is not allowed. Allow it for this page in the browser's settings.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it.",
};

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, autoplay: true });
video.onresize = redraw;
/** `broken` means that the camera will not come back unless it is started again. */
export const sender = { ...AT_REST };

let run = null;
let facingMode = "environment";

export async function start() {
  stop({ forGood: false });
  const mine = {};
  run = mine;
  try {
    const wish = { facingMode, width: { ideal: 2560 }, height: { ideal: 1440 }, frameRate: { ideal: 24 } };
    mine.stream = await navigator.mediaDevices.getUserMedia({ video: wish });
    if (run !== mine) return release(mine);
    video.srcObject = mine.stream;
    video.play().catch(() => {});
    mine.stream.getVideoTracks()[0].onended = () => run === mine && !document.hidden && start();
    navigator.wakeLock?.request("screen").then(
      (awake) => (run === mine ? Object.assign(mine, { awake }) : awake.release()),
      () => {},
    );
    await send(mine);
  } catch (error) {
    if (run === mine) tell({ trouble: TROUBLES[error.name] ?? "The camera did not start.", broken: true });
  }
}

export function stop({ forGood = true } = {}) {
  if (run) release(run);
  if (run && forGood) request("camera/stop", { body: {} }).catch(() => {});
  run = null;
  tell(AT_REST);
}

export function turn() {
  facingMode = facingMode === "environment" ? "user" : "environment";
  start();
}

function release({ stream, awake }) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  awake?.release();
}

function tell(news) {
  Object.assign(sender, news);
  redraw();
}

async function send(mine) {
  let [step, slow, quick] = [SIDES.indexOf(1920), 0, 0];
  let ceiling = SIDES.length - 1;
  while (run === mine) {
    const [began, wanted] = [performance.now(), sender.wanted];
    if (video.readyState >= video.HAVE_CURRENT_DATA && !document.hidden) {
      await sendFrame(mine, wanted && SIDES[step]);
      const took = performance.now() - began;
      slow = wanted && took > SLOW.ms ? slow + Math.ceil(took / 1000) : 0;
      quick = wanted && took < QUICK.ms ? quick + 1 : 0;
      if (slow >= SLOW.run && step > 0) {
        // The largest size has one chance, or the picture would swing between two for ever.
        ceiling = Math.min(ceiling, SIDES.length - 2);
        [step, slow] = [step - 1, 0];
      } else if (quick >= QUICK.run && step < ceiling) [step, quick] = [step + 1, 0];
    }
    const pause = (sender.wanted ? FRAME_MS : RESTING_MS) - (performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve, Math.max(pause, 0)));
  }
}

async function sendFrame(mine, side) {
  let news;
  try {
    const body = side ? await encode(video, video.videoWidth, video.videoHeight, side, QUALITY) : new Blob();
    if (run !== mine) return;
    news = { trouble: null, heard: true, ...(await request("frame", { body, ms: FRAME_LOST_MS })) };
  } catch (error) {
    news = { marks: [], heard: false, trouble: error instanceof Refused ? error.message : null };
  }
  if (run === mine) tell(news);
}

// A locked screen takes away both the camera and the wake lock.
document.addEventListener("visibilitychange", () => run && !document.hidden && start());
