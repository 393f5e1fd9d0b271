from pathlib import Path

import pytest

from regulonscope.cli.transcript import Transcript

JOBS = """\
Job stats:
job            count
total             12

localrule sample_blocks:
    output: work/blocks/1.npz
    jobid: 4
    wildcards: batch=1
    resources: tmpdir=/tmp
warning: take care
warning: take care
rule read_genome:
    jobid: 2
    wildcards: genome=vibrio
    resources: tmpdir=/tmp
Finished jobid: 4 (Rule: sample_blocks)
rule read_genome:
    jobid: 2
    wildcards: genome=vibrio
    resources: tmpdir=/tmp
"""


def test_a_job_is_one_line_and_a_warning_shows_once():
    transcript = Transcript(Path())
    news = filter(None, map(transcript.read, JOBS.splitlines()))
    assert list(news) == [
        "[ 1/12] sample blocks: batch 1",
        "warning: take care",
        "[ 2/12] read genome: vibrio",
        "[ 2/12] read genome: vibrio (again)",
    ]
    assert (transcript.finished, list(transcript.running.values())) == (1, ["read genome"])


@pytest.mark.parametrize(
    ("output", "ending"),
    [
        ("error: a.gbk: empty\nWorkflowError:\nerror: a.gbk: empty", "error: a.gbk: empty"),
        (
            "Error in rule screen:\n    log: logs/screen.log (check log file(s) for error details)",
            "see run/logs/screen.log and all.log",
        ),
        ("OSError: [Errno 28] No space left on device\nWorkflowError:", "continues from here"),
        ("usage: snakemake\n__main__.py: error: unrecognized arguments: -z", "arguments: -z"),
        (
            "MissingRuleException:\nNo rule to produce x.\n",
            "stopped: MissingRuleException: No rule to produce x. (see all.log)",
        ),
    ],
)
def test_a_failure_is_one_line(output, ending):
    failure = Transcript(Path("run"), output.split("\n")).failure(Path("all.log"))
    assert failure.startswith("error: ")
    assert failure.endswith(ending)
    assert "\n" not in failure
