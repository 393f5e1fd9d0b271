"""Keeping a run's folder honest: nothing stale poses as current, and no file of the user's is lost.

The Snakefile imports this: no NumPy.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from regulonscope.core.errors import UserError
from regulonscope.core.files import write_text

RECORD = "record.yaml"
LEDGER = ".files"  # lists what a method writes under results/
UNFINISHED = "UNFINISHED.txt"
_UNFINISHED_TEXT = """\
An input or a setting has changed, and the run that updates this folder has not finished.
Until it does, the files here may come from different runs.
"""


@dataclass(frozen=True)
class RunFolder:
    root: Path  # holds results/ and work/
    method: str
    outputs: Collection[Path]  # what the config asks for under results/, but the record

    @property
    def results(self) -> Path:
        return self.root / "results"

    def lacks(self, path: Path) -> bool:
        """Whether it is a result that is not there."""
        return not path.exists() and path.is_relative_to(self.results)

    def refuse_outputs_as_inputs(self, inputs: Iterable[Path]) -> None:
        outputs = {path.resolve() for path in self.outputs if path.parent == self.results}
        rewritten = (self.results / self.method).resolve()
        for path in inputs:
            if path.resolve() in outputs or path.resolve().is_relative_to(rewritten):
                raise UserError(
                    f"{path}: is an input, but this run would replace it; use a copy outside "
                    f"{self.results.absolute()}"
                )

    def refuse_to_overwrite(self, files: Iterable[Path]) -> None:
        """Of these files, which a run is about to write, any that exists must be one of ours."""
        ours = self._listed("*")
        if (self.results / self.method / LEDGER).exists():
            ours |= {self.results / self.method / name for name in (RECORD, LEDGER)}
        for path in files:
            if path.is_relative_to(self.results) and path not in ours and path.exists():
                raise UserError(
                    f"{path.absolute()}: would be overwritten, but was not written by "
                    "regulonscope; move it, or run with another --directory"
                )

    def set_aside_outdated(self) -> list[Path]:
        """Move what earlier runs wrote and this one will not to results/outdated/; say where to.

        A set's folder moves whole, with what the user added to it.
        """
        folders = {folder for path in self.outputs for folder in path.parents}
        outdated = {
            path if path.parent in folders else path.parent
            for path in self._listed(self.method) - set(self.outputs)
        }
        moved = [self._set_aside(path) for path in sorted(outdated) if path.exists()]
        self._write_ledger(self.root / "work" / self.method / LEDGER)
        return moved

    def _write_ledger(self, ledger: Path) -> None:
        """A run keeps one in work/ from its start, and one in results/ for when work/ is gone."""
        names = sorted(path.relative_to(self.results).as_posix() for path in self.outputs)
        write_text(ledger, "".join(f"{name}\n" for name in names))

    def mark_unfinished(self) -> None:
        if (self.results / self.method / LEDGER).exists():
            write_text(self.results / self.method / UNFINISHED, _UNFINISHED_TEXT)

    def mark_finished(self) -> None:
        self._write_ledger(self.results / self.method / LEDGER)
        (self.results / self.method / UNFINISHED).unlink(missing_ok=True)

    def _listed(self, method: str) -> set[Path]:
        ledgers = (
            ledger
            for folder in (self.root / "work", self.results)
            for ledger in folder.glob(f"{method}/{LEDGER}")
        )
        names = (Path(name) for ledger in ledgers for name in ledger.read_text("utf-8").split())
        # A results folder may have come by mail, so its ledger can name nothing outside it.
        return {self.results / name for name in names if not (name.anchor or ".." in name.parts)}

    def _set_aside(self, path: Path) -> Path:
        wish = self.results / "outdated" / path.relative_to(self.results)
        wish.parent.mkdir(parents=True, exist_ok=True)
        numbered = (wish.with_name(f"{wish.stem}.{number}{wish.suffix}") for number in count(2))
        return path.rename(next(p for p in numbered if not p.exists()) if wish.exists() else wish)
