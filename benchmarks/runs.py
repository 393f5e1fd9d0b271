"""Running the workflow on real data, and scoring its results."""

import argparse
import csv
import importlib
import json
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from benchmarks.timing import print_table, run_timed
from regulonscope.core.files import write_text
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.core.steps import logged_usage

PROGRAM = Path(sys.executable).with_name("regulonscope")
REFERENCES = {"ecoli": "escherichia_coli_K12_MG1655", "bsubtilis": "bacillus_subtilis_168"}


@dataclass(frozen=True)
class Bench:
    shared: Path  # holds data/ and bench/score.py
    runs: Path  # where the runs' folders go
    cores: str = "all"

    def lists(self, name: str) -> Path:
        return self.shared / "data" / "ecoli" / "lists" / name

    def prepared(self, clade: str, reference: str = "") -> Path:
        """The folder of a run that stops at the promoters."""
        inputs = self.inputs(clade, reference)
        folder = self.runs / "prepared" / inputs["reference"]
        self._run(folder, inputs, "work/promoters.npz", "results/orthologs.tsv")
        return folder

    def run(
        self, name: str, clade: str, reference: str = "", start: Path | None = None, **config: Any
    ) -> Path:
        """Run the workflow on a clade with these further config keys, in a folder of this name.

        It starts from a copy of `start`, or of the prepared run, so that no orthologs are redone.
        """
        folder = self.runs / name
        shutil.copytree(start or self.prepared(clade, reference), folder, dirs_exist_ok=True)
        self._run(folder, self.inputs(clade, reference) | config)
        return folder

    def run_anew(self, name: str, config: dict[str, Any]) -> Path:
        folder = self.runs / name
        shutil.rmtree(folder, ignore_errors=True)
        self._run(folder, config)
        return folder

    def score(self, task: str, clade: str, *paths: Path) -> dict[str, Any]:
        """The scorer's figures for the task `genome`, `lists` or `cover`."""
        known = self.shared / "data" / clade / "known_sites.bed"
        scorer = self.shared / "bench" / "score.py"
        figures: dict[str, Any] = json.loads(
            run_timed([sys.executable, scorer, task, known, *paths])[0]
        )
        return figures

    def scorer(self) -> ModuleType:
        sys.path.append(str(self.shared / "bench"))
        return importlib.import_module("score")

    def inputs(self, clade: str, reference: str = "") -> dict[str, Any]:
        genomes = self.shared / "data" / clade / "genomes"
        return {"genomes": genomes, "reference": reference or REFERENCES[clade]}

    def command(self, folder: Path, config: dict[str, Any], *options: str, cores: int = 0) -> list:
        """Write the config into the folder, and give the command that runs it."""
        write_text(folder / "config.yaml", json.dumps(config, default=str, indent=1))
        return [
            PROGRAM,
            "run",
            *options,
            "--directory",
            folder,
            "--cores",
            str(cores or self.cores),
        ]

    def example_command(self, folder: Path) -> list:
        config = WORKFLOW_ROOT / "config" / "config.yaml"
        return [
            PROGRAM,
            "run",
            "--configfile",
            config,
            "--directory",
            folder,
            "--cores",
            self.cores,
        ]

    def _run(self, folder: Path, config: dict[str, Any], *targets: str) -> None:
        subprocess.run(
            self.command(folder, config, *targets), stdout=subprocess.DEVNULL, check=True
        )


def bench_from_arguments(parser: argparse.ArgumentParser) -> tuple[Bench, argparse.Namespace]:
    """Add the options that all benchmarks share, and parse the command line."""
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and bench/score.py")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="default: %(default)s")
    parser.add_argument("--cores", default="all")
    options = parser.parse_args()
    for needed in (options.shared / "data", options.shared / "bench" / "score.py"):
        if not needed.exists():
            parser.error(f"{needed} is missing")
    sys.stdout.reconfigure(line_buffering=True)  # keeps our tables in order with subprocesses'
    return Bench(options.shared.resolve(), options.runs.resolve(), options.cores), options


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def heading(title: str) -> None:
    print(f"\n## {title}\n")


def print_figures(figures: dict[str, Any]) -> None:
    print_table(["figure", "value"], ([name, _flat(value)] for name, value in figures.items()))


def print_usage(run: Path, method: str) -> None:
    """Each rule's jobs, CPU time and peak memory, as of when it last ran."""
    logs = run / "logs"
    used = defaultdict(list)
    for log in sorted(logs.rglob("*.log"), key=lambda log: log.stat().st_mtime):
        parts = log.relative_to(logs).with_suffix("").parts
        if usage := logged_usage(log):
            used[parts[parts[0] == method]].append(usage)
    print_table(
        ["rule", "jobs", "CPU-seconds", "peak MB of a job"],
        (
            [rule, len(jobs), sum(job.cpu_seconds for job in jobs), max(j.peak_mb for j in jobs)]
            for rule, jobs in used.items()
        ),
    )


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return " ".join(value) if isinstance(value, list) else value
