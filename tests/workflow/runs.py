"""Starting the workflow as a user does."""

import csv
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from regulonscope.config.schema import Config
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.methods import about

MARKUP = "</script><script>alert(1)</script><i>&amp;"  # the product of every simulated gene
ALL_METHODS = get_args(Config.model_fields["method"].annotation)
METHODS = [name for name in ALL_METHODS if about(name).account]  # test_pairs.py has the other
REGULONSCOPE = (Path(sys.executable).with_name("regulonscope"), "run")
SNAKEMAKE = (Path(sys.executable).with_name("snakemake"), "-s", WORKFLOW_ROOT / "Snakefile")


@dataclass(frozen=True)
class Run:
    folder: Path
    config: Path
    method: str
    program: tuple = REGULONSCOPE

    @property
    def results(self):
        return self.folder / "results" / self.method

    def succeed(self, *options, **config):
        """All that a successful run shows on the screen."""
        done = self._start(options, config)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def fail(self, *options, **config):
        """The last line that a failed run shows."""
        done = self._start(options, config)
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stdout
        return done.stdout.splitlines()[-1]

    def rules_to_redo(self, **config):
        return set(re.findall(r"(?m)^(?:local)?rule (\w+):", self.succeed("--dry-run", **config)))

    def result_bytes(self):
        """Less the record, which says where the inputs lay."""
        paths = (self.folder / "results").rglob("*")
        files = (path for path in paths if path.is_file() and path.name != "record.yaml")
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in files}

    def table(self, name):
        with (self.results / name).open(encoding="utf-8") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    def _start(self, options, config):
        pairs = [f"{key}={value}" for key, value in {"method": self.method, **config}.items()]
        places = ["--directory", self.folder, "--configfile", self.config]
        return subprocess.run(
            [*self.program, *options, *places, "--config", *pairs],
            cwd=self.folder.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
