import errno
import logging
import os

import pytest

from regulonscope.core.errors import UserError
from regulonscope.core.steps import logged_mistakes, logged_usage, step


@pytest.fixture
def log(tmp_path, monkeypatch):
    logger = logging.getLogger("regulonscope")
    for setting in ("handlers", "propagate", "level"):
        monkeypatch.setattr(logger, setting, getattr(logger, setting))
    yield tmp_path / "step.log"
    for handler in logger.handlers:
        handler.close()


def test_only_warnings_reach_the_screen_and_the_log_ends_with_what_was_used(log, capsys):
    with step(log):
        logging.getLogger("regulonscope.genomes").info("detail")
        logging.getLogger("regulonscope.genomes").warning("take care")
    assert capsys.readouterr().err == "warning: take care\n"
    assert log.read_text().startswith("detail\ntake care\n")
    assert 10 < logged_usage(log).peak_mb < 100_000


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (UserError("a.gbk: two\nlines"), "error: a.gbk: two lines"),
        (OSError(errno.ENOSPC, "No space left", "x.npz"), "error: x.npz: No space left"),
    ],
)
def test_a_mistake_is_one_line_that_later_runs_do_not_repeat(log, error, line):
    with pytest.raises(SystemExit) as ended, step(log):
        raise error
    assert ended.value.code == line
    assert logged_mistakes([log, log], since=1) == [line]
    assert logged_usage(log) is None
    os.utime(log, (0, 0))
    assert logged_mistakes([log], since=1) == []


def test_a_bug_keeps_its_traceback(log):
    with pytest.raises(KeyError), step(log):
        raise KeyError("gene")
    assert "Traceback" in log.read_text()
    assert logged_mistakes([log], since=0) == []


def test_a_mistake_is_one_line_even_if_it_quotes_several():
    assert (
        str(UserError("a.yaml: unknown key `max\r\nlength`")) == "a.yaml: unknown key `max length`"
    )
