"""What surrounds every step of the workflow: its log, and how it reports a user's mistake."""

import errno
import gc
import logging
import re
import resource
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from regulonscope.core.errors import UserError

ERROR = "error: "
WARNING = "warning: "

_NOT_OUR_FAULT = {errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.EROFS}
_MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
_OBJECTS_PER_COLLECTION = 100_000  # at Python's 700, a fifth of reading a genome is collecting
_USAGE = re.compile(r"used ([\d.]+) CPU-seconds and (\d+) MB")


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    peak_mb: int


@contextmanager
def plain_errors() -> Iterator[None]:
    """End the process on a UserError, with its one line and no traceback."""
    try:
        with _disk_faults_as_user_errors():
            yield
    except UserError as error:
        sys.exit(f"{ERROR}{error}")


@contextmanager
def step(log: str) -> Iterator[None]:
    """Send the library's messages, and any failure, to the step's log file. Warnings also show."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    logging.raiseExceptions = False  # on a full disk, each line of the log would print a traceback
    with plain_errors():
        to_file = logging.FileHandler(log, "w", encoding="utf-8")
    to_screen = logging.StreamHandler()
    to_screen.addFilter(lambda record: record.levelno == logging.WARNING)
    to_screen.setFormatter(logging.Formatter(f"{WARNING}%(message)s"))
    logger = logging.getLogger("regulonscope")
    logger.handlers, logger.propagate = [to_file, to_screen], False
    logger.setLevel(logging.INFO)
    with plain_errors():
        try:
            with _disk_faults_as_user_errors():
                yield
        except UserError as error:
            logger.error("%s%s", ERROR, error)
            raise
        except Exception:
            logger.error("%s", traceback.format_exc())
            raise
    # Snakemake's own benchmarks take samples, and so miss both the peak and the last seconds.
    used = resource.getrusage(resource.RUSAGE_SELF)
    seconds, peak = used.ru_utime + used.ru_stime, used.ru_maxrss // _MAXRSS_PER_MB
    logger.info("used %.2f CPU-seconds and %d MB", seconds, peak)
    gc.freeze()  # the process is about to end, and collecting numba's objects would only delay it


def logged_mistakes(logs: Iterable[Path], since: float) -> list[str]:
    """The UserErrors that ended steps after the time `since`, each once."""
    lines = (_last_line(log) for log in sorted(logs) if log.stat().st_mtime >= since)
    return list(dict.fromkeys(line for line in lines if line.startswith(ERROR)))


def logged_usage(log: Path) -> Usage | None:
    """What the step used, if it finished."""
    found = _USAGE.fullmatch(_last_line(log))
    return Usage(float(found[1]), int(found[2])) if found else None


@contextmanager
def _disk_faults_as_user_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _NOT_OUR_FAULT:
            raise
        raise UserError(f"{error.filename or Path.cwd()}: {error.strerror}") from error


def _last_line(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace").rstrip("\n").rpartition("\n")[2]
