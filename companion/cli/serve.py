"""The page for phones, without the board."""

import signal
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.options import GameOption, JsonOption, table_at
from companion.cli.output import print_json, print_refusal
from companion.game.text import counted
from companion.store import Codes, Store

commands = typer.Typer()
_WAKE_SECONDS = 0.5
"""Windows does not interrupt a wait for ctrl+c."""
_BLACK, _WHITE = 16, 231
"""Of a terminal's 256 colours, which its theme leaves alone."""


@commands.command(rich_help_panel="Camera")
def serve(
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Which of this computer's addresses. By default, the Wi-Fi's.")
    ] = None,
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = None,
    name: Annotated[
        str | None, typer.Option(metavar="HOST", help="What phones call this computer, if not by that address.")
    ] = None,
    revoke: Annotated[bool, typer.Option("--revoke", help="Only make every code that was given out useless.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let phones keep score, check tableaux and ask the referee, until ctrl+c."""
    if revoke:
        revoked = Codes(Store().folder).revoke()
        print_json({"revoked": revoked}) if as_json else print(f"Revoked {counted(revoked, 'code')}.")
        return
    table = table_at(game)
    played = table.require_game()
    from companion import web

    if not as_json:
        print(web.FIREWALL, flush=True)
    for stop in (signal.SIGINT, signal.SIGTERM):  # A shell starts a background job deaf to the first.
        signal.signal(stop, signal.default_int_handler)
    news = threading.Event()
    server = web.Server(table.store, host or web.usual_address(table.store).host, port, name=name, on_change=news.set)
    with suppress(KeyboardInterrupt), server:
        url = server.url(played)
        if as_json:
            print_json({"url": url})
        else:
            for line in web.qr_lines(url):
                typer.secho(line, fg=_BLACK, bg=_WHITE)
            print(f"Scan this for game {played.number}, or open {url}")
            print(
                "Ctrl+C stops.",
                *["If no phone arrives:", *web.WHAT_TO_CHECK] if server.is_reachable else [web.NO_NETWORK],
                sep="\n  ",
            )
            sys.stdout.flush()
        told: set[web.Guest] = set()
        while True:
            news.wait(_WAKE_SECONDS)
            news.clear()
            for guest in (here := set(server.guests)) - told:
                print_json({"joined": asdict(guest)}) if as_json else print(f"Joined: {guest}", flush=True)
            told = here
            for notice in table.store.notices():
                print_refusal(notice)
