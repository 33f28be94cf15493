"""Where the cards lie in a picture."""

import cv2
import numpy as np

from companion.vision._seen import Outline, Picture


def find_outlines(picture: Picture) -> list[Outline]:
    """The outlines of bright four-sided shapes, largest first."""
    scale = min(1.0, 800 / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    white = cv2.GaussianBlur(small.min(axis=2), (3, 3), 0)
    masks = [cv2.threshold(white, level, 255, cv2.THRESH_BINARY)[1] for level in range(60, 230, 25)]
    masks.append(cv2.dilate(cv2.Canny(small, 30, 80), np.ones((2, 2), np.uint8)))
    quads = []
    for mask in masks:
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            area = cv2.contourArea(contour)
            if not 900 < area < 0.9 * white.size:
                continue
            quad = cv2.approxPolyDP(cv2.convexHull(contour), 0.04 * cv2.arcLength(contour, True), True)
            if len(quad) == 4 and 0.9 < area / cv2.contourArea(quad) < 1.2:
                quads.append(quad.reshape(4, 2).astype(np.float32))
    outlines: list[Outline] = []
    for quad in sorted(quads, key=cv2.contourArea, reverse=True):
        quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
        sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
        ratio = (sides[0] + sides[2]) / (sides[1] + sides[3])
        centre = (quad.mean(axis=0) / scale).tolist()
        if 0.45 < ratio < 2.2 and all(cv2.pointPolygonTest(other, centre, False) < 0 for other in outlines):
            outlines.append((np.roll(quad, int(ratio > 1), axis=0) / scale).astype(np.float32))
    return outlines
