"""Commands about cameras, and about this computer."""

import os
import platform
import shutil
from contextlib import suppress
from importlib import metadata
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.options import JsonOption
from companion.cli.output import print_json, print_table
from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.text import plain_text
from companion.native import native_warnings_hidden
from companion.store import CAMERA_SETTING, Store, inside_store_python

if TYPE_CHECKING:
    from companion.camera import Source

commands = typer.Typer()
_PANEL = "Camera"
_PACKAGES = (
    "garbage-companion",
    "textual",
    "typer",
    "numpy",
    "pillow",
    "pillow-heif",
    "cv2-enumerate-cameras",
    # Several of these overwrite each other's cv2, which is worth knowing in a bug report.
    "opencv-python-headless",
    "opencv-python",
    "opencv-contrib-python",
    "opencv-contrib-python-headless",
)


@commands.command(rich_help_panel=_PANEL)
def cameras(as_json: JsonOption = False) -> None:
    """List the cameras by name, without switching any on."""
    from companion.camera import list_cameras, no_camera

    with native_warnings_hidden():
        found = list_cameras()
    chosen = _chosen_camera()
    if as_json:
        print_json({"cameras": [{"index": one.index, "name": one.name} for one in found], "chosen": chosen})
        return
    if found:
        print_table(("Number", "Name"), ((camera.index, camera.name) for camera in found))
        print("Use one with --camera and its number or name.")
    else:
        print(no_camera())
    if chosen:
        print(f"The board uses {plain_text(chosen)}.")


@commands.command(rich_help_panel=_PANEL)
def doctor(
    camera: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Try only this camera, stream URL or file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Report what a bug report needs: versions, the data folder, and what each camera delivers."""
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    columns, lines = shutil.get_terminal_size()
    terminal = [os.environ[name] for name in ("TERM_PROGRAM", "TERM", "COLORTERM") if os.environ.get(name)]
    report: dict[str, Any] = {
        "system": platform.platform(),
        "terminal": ", ".join([*terminal, f"{columns}x{lines}"]),
        "versions": versions,
        "data_folder": str(Store().folder.resolve()),
        "saved_games": _state_of_games(),
        "backups": _state_of_backups(),
        "warnings": [str(warning)] if (warning := inside_store_python(Store().folder)) else [],
    }
    try:
        with native_warnings_hidden():
            import cv2

            report["opencv"], registry = cv2.__version__, cv2.videoio_registry
            built_in = (one for one in registry.getBackends() if registry.hasBackend(one))
            report["backends"] = sorted(set(map(registry.getBackendName, built_in)))
            report["cameras"] = [_try(source) for source in _sources_to_try(camera)]
    except ImportError as error:
        report["opencv"], report["backends"], report["cameras"] = f"cannot be loaded: {error}", [], []
    print_json(report) if as_json else _print_report(report)


def _chosen_camera() -> str | None:
    with suppress(Refusal):  # A damaged database must not hide the cameras.
        return Store().setting(CAMERA_SETTING)
    return None


def _state_of_games() -> str:
    try:
        return "damaged (see `garbage restore`)" if Store().is_damaged() else "sound"
    except Refusal as refusal:
        return refusal.problem


def _state_of_backups() -> str:
    """It makes one, since nothing else shows that this works."""
    store = Store()
    try:
        store.open_game()
    except Refusal:
        trouble = None
    else:
        trouble = store.database.back_up()
        store.notices()  # The report tells it.
    if trouble and trouble.reason is Why.BACKUP_FAILED:
        return str(trouble)
    played = store.database.backups.last_played()
    return f"up to {played}" if played else "none"


def _sources_to_try(named: str | None) -> list["Source"]:
    from companion.camera import Device, Stream, list_cameras, parse_source

    if named is not None:
        return [parse_source(named)]
    sources: list[Source] = [Device(camera.name) for camera in list_cameras()]
    with suppress(Refusal):
        if isinstance(chosen := parse_source(_chosen_camera() or ""), Stream):
            sources.append(chosen)
    return sources


def _try(source: "Source") -> dict[str, Any]:
    from companion.camera import try_source

    trial = try_source(source)
    width, height = trial.size or (None, None)
    return {
        "name": source.label,
        "width": width,
        "height": height,
        "frames_a_second": trial.frames_a_second,
        "fault": trial.trouble and trial.trouble.fault,
        "problem": trial.trouble and str(trial.trouble),
    }


def _print_report(report: dict[str, Any]) -> None:
    rows = [
        *report["versions"].items(),
        ("OpenCV", report["opencv"]),
        ("Video through", ", ".join(report["backends"]) or "nothing"),
        ("System", report["system"]),
        ("Terminal", report["terminal"]),
        ("Data folder", report["data_folder"]),
        ("Saved games", report["saved_games"]),
        ("Backups", report["backups"]),
        *(("Warning", warning) for warning in report["warnings"]),
    ]
    for camera in report["cameras"]:
        facts = [f"{camera['width']}x{camera['height']}"] if camera["width"] else []
        facts += [f"{camera['frames_a_second']:.0f} frames a second"] if camera["frames_a_second"] else []
        facts += [camera["problem"]] if camera["problem"] else []
        rows.append(("Camera", f"{camera['name']}: {', '.join(facts)}"))
    if not report["cameras"]:
        rows.append(("Camera", "none found"))
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        print(f"{name:{width}}  {plain_text(value)}")
