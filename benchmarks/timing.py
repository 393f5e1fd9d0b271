"""Measuring CPU time, and printing the results."""

import resource
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

NOT_MEASURED = "not measured"


def cpu_time(call: Callable[[], Result]) -> tuple[Result, float]:
    """What a call returns, and its CPU-seconds: user and system, with those of its subprocesses."""
    before = _cpu_seconds()
    result = call()
    return result, _cpu_seconds() - before


def run_timed(command: Sequence[str | Path]) -> tuple[str, float]:
    """What a command prints, and its CPU-seconds. If it fails, the error shows its messages."""
    done, seconds = cpu_time(lambda: subprocess.run(command, capture_output=True, text=True))
    if done.returncode:
        raise RuntimeError(f"{command[0]} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout, seconds


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table. Floats get three significant digits, and None was not measured."""
    lines = [list(columns), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return NOT_MEASURED if value is None else str(value)
