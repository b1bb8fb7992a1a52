"""Progress on standard error: a bar on a terminal, a line for each stage elsewhere."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from langid_ngram.cli.output import console, note
from langid_ngram.visible import visible

Report = Callable[[str, int, int], None]


@contextmanager
def progress() -> Iterator[Report]:
    """Yield `report(stage, done, total)`. A total of 0 is unknown."""
    if not sys.stderr.isatty():
        announced: set[str] = set()

        def announce(stage: str, done: int, total: int) -> None:
            if stage not in announced:
                announced.add(stage)
                note(stage)

        yield announce
        return

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    stage_column = TextColumn("{task.description}", markup=False)
    columns = stage_column, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console(stderr=True), redirect_stdout=False) as bars:
        tasks = {}

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(visible(stage), total=total or None)
            bars.update(tasks[stage], completed=done, total=total or None)

        yield advance
