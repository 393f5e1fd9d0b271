import io
import sys
import threading
from pathlib import Path

from regulonscope.cli import progress
from regulonscope.cli.transcript import Transcript


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.drawn = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        written = super().write(text)
        if "grow seeds" in text:
            self.drawn.set()
        return written


def test_a_terminal_gets_a_bar_that_names_the_running_steps(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "_TICK_SECONDS", 0.01)
    running = {"1": "grow seeds", "2": "grow seeds", "3": "screen"}
    with progress.progress_bar(Transcript(Path(), total=12, finished=3, running=running)) as show:
        assert terminal.drawn.wait(30)
        show("a line")
    assert "3/12 steps done" in terminal.getvalue()
    assert " grow seeds, screen" in terminal.getvalue()
    assert "a line\n" in terminal.getvalue()
