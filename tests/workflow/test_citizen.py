"""What Snakemake's users expect of any workflow."""

import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest
import yaml

from regulonscope.core.installation import WORKFLOW_ROOT
from tests.workflow.runs import METHODS, SNAKEMAKE, Run

pytestmark = pytest.mark.workflow


def test_the_documented_module_gives_the_same_bytes_under_its_prefix(run, inputs, tmp_path):
    manual = (WORKFLOW_ROOT / "docs" / "snakemake.md").read_text(encoding="utf-8")
    (snakefile,) = re.findall(r"(?s)```python\n(.*?)```", manual)
    host = shutil.copytree(inputs, tmp_path / "host")
    (host / "Snakefile").write_text(snakefile)
    ours = yaml.safe_load((inputs / "config.yaml").read_text())
    (host / "config.yaml").write_text(yaml.safe_dump({"samples": ["a"], "regulonscope": ours}))

    subprocess.run([SNAKEMAKE[0], "--cores", "2"], cwd=host, check=True)
    assert replace(run, folder=host / "motifs").result_bytes() == run.result_bytes()
    assert (host / "findings.tsv").read_bytes() == (run.results / "index.tsv").read_bytes()
    assert (host / "motifs" / "work" / run.method / ".files").exists()
    assert not any((host / name).exists() for name in ("results", "work", "logs"))


def test_snakemakes_own_report_holds_ours(run, tmp_path):
    run.succeed("--report", tmp_path / "report.zip")
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        pages = [archive.read(name) for name in archive.namelist() if name.endswith(".html")]
    assert (run.results / "planted" / "report.html").read_bytes() in pages


@pytest.mark.parametrize("method", METHODS)
def test_the_slurm_profile_groups_jobs_and_each_states_its_needs(inputs, method, tmp_path):
    run = Run(tmp_path / "run", inputs / "config.yaml", method, SNAKEMAKE)
    plan = run.succeed("--workflow-profile", "slurm", "--dry-run")
    assert {"genomes", "orthologs", "promoters"} <= set(re.findall(r"(?i)group job (\w+)", plan))
    needs = re.findall(r"resources: (.*)", plan)
    assert len(needs) > 10
    assert all(re.search(r"runtime=\d", line) for line in needs[:-1])  # the last is `all`


def test_the_slurm_profile_names_real_rules():
    profile = yaml.safe_load((WORKFLOW_ROOT / "profiles/slurm/config.yaml").read_text())
    files = (WORKFLOW_ROOT / "workflow" / "rules").glob("*.smk")
    rules = re.findall(r"rule (\w+):", "".join(file.read_text(encoding="utf-8") for file in files))
    assert profile["groups"].keys() <= set(rules)


def test_the_catalogs_entry_point_plans_the_example(tmp_path):
    entry = WORKFLOW_ROOT / "workflow" / "Snakefile"
    command = [SNAKEMAKE[0], "--snakefile", entry, "--directory", tmp_path, "--dry-run"]
    assert "vibrio_cholerae" in subprocess.check_output(command, text=True)
