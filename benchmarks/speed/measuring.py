"""What each stage reports, and how one tool's turn is measured."""

import multiprocessing
import shutil
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from benchmarks.timing import cpu_time, print_table, run_timed

OURS = "regulonscope"

_program_peaks: list[int] = []


@dataclass(frozen=True)
class Turn:
    answer: Any
    cpu_seconds: float
    peak_mb: int


@dataclass(frozen=True)
class Row:
    """One tool on one piece of work. Of a work's rows ours comes first. A missing peer has None."""

    work: str
    tool: str
    turn: Turn | None
    quality: str = ""


def measure(prepare: Callable[..., Callable[[], Any]], *arguments: Any) -> Turn:
    """Time the call that `prepare(*arguments)` returns, in a process of its own.

    `prepare` reads the inputs and loads the kernels. The peak is that of the largest `program`
    that the call starts, or else of the whole process, Python and the inputs included.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_take_turn, prepare, arguments).result()


def program(command: Sequence[str | Path]) -> str:
    """What a command prints. Call it within `measure`."""
    # A child of ours would start with our peak, so GNU time stands between.
    with NamedTemporaryFile("r") as usage:
        printed = run_timed(["time", "--format", "%M", "--output", usage.name, *command])[0]
        _program_peaks.append(int(usage.read()))
    return printed


def on_path(*programs: str) -> bool:
    return all(map(shutil.which, programs))


def print_rows(rows: Iterable[Row]) -> None:
    ours: dict[str, float] = {}
    lines = []
    for row in rows:
        if row.turn is None:
            lines.append([row.work, row.tool, None, None, None, None])
            continue
        seconds = row.turn.cpu_seconds
        ratio = seconds / ours.setdefault(row.work, seconds)
        lines.append([row.work, row.tool, seconds, ratio, row.turn.peak_mb, row.quality])
    print_table(["work", "tool", "CPU-seconds", "times ours", "peak MB", "answer"], lines)


def _take_turn(prepare: Callable[..., Callable[[], Any]], arguments: Sequence[Any]) -> Turn:
    call = prepare(*arguments)
    _program_peaks.clear()
    answer, seconds = cpu_time(call)
    return Turn(answer, seconds, max(_program_peaks, default=_own_peak()) // 1024)


def _own_peak() -> int:
    """In kB. Unlike `getrusage`, this does not count the process that started us."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))
