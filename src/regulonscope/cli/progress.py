"""The bar under a run's progress lines. It shows on a terminal only."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from regulonscope.cli.transcript import Transcript

_FORMAT = "{bar:24} {n}/{total} steps done, {elapsed} {desc}"
_TICK_SECONDS = 0.5


@contextmanager
def progress_bar(transcript: Transcript) -> Iterator[Callable[[str], None]]:
    """Yield a function that prints a line above the bar, whose clock runs during long steps."""
    ended = threading.Event()

    def tick() -> None:
        while not transcript.total:
            if ended.wait(_TICK_SECONDS):
                return
        with tqdm(total=transcript.total, bar_format=_FORMAT, leave=False, disable=None) as bar:
            while not ended.wait(_TICK_SECONDS):
                bar.n = transcript.finished
                bar.set_description_str(
                    ", ".join(dict.fromkeys(transcript.running.copy().values()))
                )

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield lambda line: tqdm.write(line, file=sys.stderr)
    finally:
        ended.set()
        clock.join()
