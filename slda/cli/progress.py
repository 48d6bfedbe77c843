"""What goes to standard error: messages, and a progress bar on long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from slda.report.plain import one_line

Item = TypeVar("Item")


def say(message: str) -> None:
    print(f"slda: {one_line(message)}", file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"warning: {warning}")


def announce_compiling() -> None:
    """Say so, once, if a kernel turns out not to be in the cache."""
    from numba.core import event

    class Announcer(event.Listener):
        has_spoken = False

        def on_start(self, _: event.Event) -> None:
            if not self.has_spoken:
                self.has_spoken = True
                say("compiling for this machine, which takes some seconds on the first run")

        def on_end(self, _: event.Event) -> None:
            pass

    event.register("numba:compile", Announcer())


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """`items`, with a bar if standard error is a terminal and they take over a second."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watcher thread would rule out forking workers.
    return tqdm(items, label, total, leave=False, delay=1, unit="")
