"""Time and memory of `garbage verify` on a 48-megapixel photo: python -m benchmarks.photo [FORMAT...]

Needs Linux or macOS. Exits with 1 if a verdict is wrong or a run takes more than 500 MB.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

_SIZE = (8000, 6000)
_FORMATS = ("jpg", "heic", "png", "webp")
_MOST_MEGABYTES = 500
_RUNS = 3


def _draw(file: Path) -> None:
    """A complete tableau with a sensor's grain, which is what makes a real photo slow to decode."""
    import numpy as np
    from PIL import Image

    from sample_photos.layouts import tableau
    from sample_photos.scenes import Shot, photograph

    scene = photograph(tableau("1 2 3 4 5 6 7 8 9 10"), table="walnut", shot=Shot(frame=(2000, 1500), light=0.9))
    pixels = np.array(Image.fromarray(scene.picture[..., ::-1]).resize(_SIZE))
    pixels += np.random.default_rng(0).integers(0, 8, (*pixels.shape[:2], 1), np.uint8)
    if file.suffix == ".heic":
        import pillow_heif

        pillow_heif.from_pillow(Image.fromarray(pixels)).save(file, quality=50, enc_params={"preset": "ultrafast"})
    else:
        Image.fromarray(pixels).save(file, quality=90, compress_level=1, method=0)


def _verify(file: Path) -> tuple[float, float, float, int]:
    """Wall seconds, CPU seconds, peak megabytes and exit status of the whole command."""
    command = [sys.executable, "-m", "companion", "verify", str(file), "--size", "10", "--rules", "standard"]
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "GARBAGE_HOME": str(file.parent)})
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, child.returncode


def main() -> int:
    failed = False
    print("format  file MB  wall s  CPU s  peak MB  verdict")
    for form in sys.argv[1:] or _FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"photo.{form}")
            # In a process of its own, because a child's peak memory starts at its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(_draw, file).result()
            wall, cpu, megabytes, status = min(_verify(file) for _ in range(_RUNS))
            verdict = "WRONG" if status else "complete"
            print(f"{form:6} {file.stat().st_size / 1e6:8.1f} {wall:7.2f} {cpu:6.2f} {megabytes:8.0f}  {verdict}")
            failed |= bool(status) or megabytes > _MOST_MEGABYTES
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
