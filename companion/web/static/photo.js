// Photos: taking one, making it small enough to send, and drawing what was found on it.

import { h } from "./dom.js";
import { link, request, tap } from "./link.js";
import { faceSign, iconPath, JUDGED } from "./parts.js";
import { redraw, toast } from "./shell.js";

const SIDE = { least: 1900, usual: 2048, most: 2560 };
const QUALITY = 0.88;
const MARGIN = 0.06;

const input = document.getElementById("photo");
const canvas = document.createElement("canvas");

/**
 * `sending` is the photo on its way to the laptop, and `shown` the one that a check or a lesson is about. Android may
 * close this page while its camera is open. The photo then arrives with no `aim`, and goes to the page that is showing.
 */
export const photos = { sending: null, shown: null, aim: null, usualAim: () => null };

/** It has to be called from a tap. */
export function takePhoto(path, { fromLibrary = false } = {}) {
  photos.aim = path;
  if (fromLibrary) input.removeAttribute("capture");
  else input.setAttribute("capture", "environment");
  input.click();
}

/** A picture or a video's frame as a JPEG with no metadata, and so with no place in it. */
export function encode(source, width, height, longest, quality) {
  const scale = Math.min(longest / Math.max(width, height), 1);
  const size = { width: Math.max(Math.round(width * scale), 1), height: Math.max(Math.round(height * scale), 1) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = canvas.getContext("2d", { alpha: false });
  pen.imageSmoothingQuality = scale < 0.45 ? "medium" : "low";
  pen.drawImage(source, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
}

/** A browser decodes a JPEG straight to a half or a quarter, in half the time that any other size takes. */
function sideFor(longest) {
  const halved = longest / 2 ** Math.max(Math.ceil(Math.log2(longest / SIDE.most)), 0);
  return halved >= SIDE.least ? halved : SIDE.usual;
}

async function opened(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  } catch (error) {
    URL.revokeObjectURL(image.src);
    throw error;
  }
  return { image, url: image.src, width: image.naturalWidth, height: image.naturalHeight };
}

function keep(name, photo) {
  if (photos[name]?.url && photos[name] !== photo) URL.revokeObjectURL(photos[name].url);
  photos[name] = photo;
  redraw();
}

input.onchange = async () => {
  const [file] = input.files;
  const path = photos.aim ?? photos.usualAim();
  if (!file || !path || photos.sending) return;
  keep("sending", {});
  try {
    const { image, width, height, url } = await opened(file);
    const jpeg = await encode(image, width, height, sideFor(Math.max(width, height)), QUALITY).finally(() =>
      URL.revokeObjectURL(url),
    );
    const answered = tap(path, jpeg, "photo");
    keep("sending", await opened(jpeg));
    const answer = await answered;
    if (answer?.photo) keep("shown", { ...(await opened(jpeg)), id: answer.photo });
  } catch {
    toast("This browser cannot open that file as a picture. Take a new photo, or choose a JPEG.", { bad: true });
  } finally {
    input.value = "";
    photos.aim = null;
    keep("sending", null);
  }
};

/** The photo with this id. After a reload, or on another phone, it has to come from the laptop. */
function photoCalled(id) {
  if (photos.shown?.id !== id && !photos.sending) {
    keep("shown", { id });
    const arrived = (photo) =>
      photos.shown.id === id ? keep("shown", { ...photo, id }) : URL.revokeObjectURL(photo.url);
    request(`photo/${id}`)
      .then(opened)
      .then(arrived, () => {});
  }
  return photos.shown?.id === id && photos.shown.url ? photos.shown : null;
}

export function waiting(words) {
  const photo = photos.sending;
  const status = h("p", { role: "status" }, h("span.spinner"), words);
  return h("div.stage.reading", null, photo.url && h("img", { src: photo.url, alt: "" }), status);
}

/** The photo, closed in on the cards that matter, with their marks. */
export function marked(id, marks, onMark) {
  const photo = photoCalled(id);
  if (!photo) return h("div.stage", null);
  const { url, width, height } = photo;
  const points = marks
    .filter((mark) => mark.slot || mark.face || mark.rival || mark.player)
    .flatMap((mark) => mark.corners);
  const span = (axis, length) => {
    const along = points.length ? points.map((point) => point[axis]) : [0, 1];
    const from = Math.max(Math.min(...along) - MARGIN, 0);
    return [from * length, (Math.min(Math.max(...along) + MARGIN, 1) - from) * length];
  };
  const [[left, wide], [top, high]] = [span(0, width), span(1, height)];
  const picture = h(
    "svg",
    { viewBox: `${left} ${top} ${wide} ${high}`, role: "img", "aria-label": "The photo, with its cards marked" },
    h("image", { href: url, width, height }),
    outlines(marks, width, height, onMark),
  );
  return h("div.stage", { style: { "--ratio": wide / high } }, picture);
}

export function outlines(marks, width, height, onMark) {
  const cards = marks.map((mark) => {
    const corners = mark.corners.map(([x, y]) => [x * width, y * height]);
    const [tone, sign] = JUDGED[mark.ok] ?? [mark.face ? "good" : mark.rival ? "unsure" : "plain"];
    const scale = Math.hypot(corners[1][0] - corners[0][0], corners[1][1] - corners[0][1]) / 56;
    // Low on the card, where it hides neither a corner's index nor the middle.
    const x = corners.reduce((sum, corner) => sum + corner[0], 0) / 4;
    const y = Math.max(...corners.map((corner) => corner[1])) - 9 * scale;
    const label = sign ? mark.slot : mark.rival || faceSign(mark.face) || "✓";
    const half = sign ? (label > 9 ? 23 : 19) : 14;
    return h(
      "g.mark",
      { class: tone, onclick: onMark && (() => onMark(mark)) },
      h("polygon", { points: corners.join(" ") }),
      (mark.slot || mark.face || mark.rival) &&
        h(
          "g",
          { transform: `translate(${x} ${y}) scale(${scale})` },
          h("rect", { x: -half, y: -11, width: 2 * half, height: 22, rx: 11 }),
          h("text", { x: sign ? -8 : 0, y: 5.5 }, label),
          sign && h("path", { d: iconPath(sign), transform: `translate(${half - 20} -7.5) scale(.63)` }),
        ),
    );
  });
  return [cards, link.state.seats.map((seat) => nameTag(seat, marks, width, height))];
}

/** A player's animal and name, on the cards that are taken to be theirs. */
function nameTag(seat, marks, width, height) {
  const points = marks.filter((mark) => mark.player === seat.id).flatMap((mark) => mark.corners);
  if (!points.length) return null;
  const [x, y] = [width, height].map(
    (length, axis) => (points.reduce((sum, point) => sum + point[axis], 0) * length) / points.length,
  );
  const name = [...seat.name].slice(0, 9).join("");
  const half = 19 + 5 * name.length;
  return h(
    "g.mark.name-tag",
    {
      style: { "--on-photo": seat.shades[0] },
      transform: `translate(${x} ${y}) scale(${Math.max(width, height) / 420})`,
    },
    h("rect", { x: -half, y: -12, width: 2 * half, height: 24, rx: 12 }),
    h("text", { y: 5.5 }, `${seat.emoji} ${name}`),
  );
}
