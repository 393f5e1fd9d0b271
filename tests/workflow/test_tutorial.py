import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from regulonscope.core.installation import WORKFLOW_ROOT

pytestmark = pytest.mark.workflow


def test_the_tutorials_commands_print_what_it_shows(tmp_path):
    """A `text` block has parts of what the commands before it print; `...` is a gap."""
    page = (WORKFLOW_ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    script, shown = ["set -e"], []
    for language, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
        if language == "text":
            shown[-1] = block
        elif language in ("sh", "python"):
            command = block if language == "sh" else f"python <<'END'\n{block}END"
            script += [command, "printf '\\0'"]
            shown.append("")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    for block, printed in zip(shown, done.stdout.split("\0")[:-1], strict=True):
        for part in re.split(r"\n|\.\.\.", block):
            assert " ".join(part.split()) in " ".join(printed.split())
