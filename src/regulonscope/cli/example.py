"""`regulonscope example`."""

import shutil
from pathlib import Path

from regulonscope.core.errors import UserError
from regulonscope.core.installation import WORKFLOW_ROOT

_INPUTS = WORKFLOW_ROOT / "resources" / "example"


def copy_example(folder: Path) -> None:
    if folder.exists():
        raise UserError(f"{folder}: exists already; choose another name")
    # File by file, as copytree would make the copy of a read-only install read-only too.
    for source in filter(Path.is_file, _INPUTS.rglob("*")):
        copy = folder / source.relative_to(_INPUTS)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    print(f"Wrote {folder}. Its README.md says what the files are.")
