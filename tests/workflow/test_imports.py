"""What must start quickly imports nothing heavy."""

import re
import subprocess
import sys

import pytest

from regulonscope.core.installation import WORKFLOW_ROOT
from tests.workflow.runs import ALL_METHODS

pytestmark = pytest.mark.workflow


def imports_in(pattern):
    texts = (path.read_text(encoding="utf-8") for path in WORKFLOW_ROOT.glob(pattern))
    return [f"import {name}" for name in re.findall(r"from (regulonscope\S+)", "".join(texts))]


ABOUTS = [f"import regulonscope.methods.{method}.about" for method in ALL_METHODS]
CASES = {
    "help": (["from regulonscope.cli import parser", "parser()"], "numpy pydantic snakemake"),
    "the Snakefile": ([*imports_in("workflow/rules/*.smk"), *ABOUTS], "numpy"),
    "the index": (imports_in("workflow/scripts/report.py"), "numba scipy"),
    "the input check": (imports_in("workflow/scripts/check_inputs.py"), "numba scipy"),
    "the screen": (imports_in("workflow/scripts/screen_sets.py"), "scipy.stats"),
    "the API": (["from regulonscope import load_results, read_motifs"], "numba scipy"),
}


@pytest.mark.parametrize(("lines", "heavy"), CASES.values(), ids=CASES)
def test_it_does_not_import(lines, heavy):
    code = "\n".join([*lines, "import sys", "print(*sys.modules)"])
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert any(name.startswith("regulonscope.") for name in modules)
    assert not set(heavy.split()) & set(modules)
