"""The genomes that a panel is chosen from, sketched as they come in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.errors import UserError
from regulonscope.core.files import safe_name
from regulonscope.genomes.ncbi.taxa import Assembly
from regulonscope.genomes.sources import GenomeSource
from regulonscope.panel.reading import read_each, sketch_of
from regulonscope.panel.sketch import Sketch
from regulonscope.panel.worth import Comparison


@dataclass
class Candidates:
    reference: Sketch
    ncbi: NcbiSettings
    cores: int | None
    sources: dict[str, GenomeSource] = field(default_factory=dict)
    sketches: list[Sketch] = field(default_factory=list)
    unusable: dict[str, str] = field(default_factory=dict)  # why, by name

    def read(self, sources: Sequence[GenomeSource]) -> list[float]:
        """Take these in, and return how close each is to the reference."""
        shares = []
        results = read_each(partial(sketch_of, ncbi=self.ncbi), sources, self.cores)
        for source, result in zip(sources, results, strict=True):
            self.sources[source.name] = source
            if isinstance(result, UserError):
                self.unusable[source.name] = str(result)
                shares.append(0.0)
            else:
                self.sketches.append(result)
                shares.append(Comparison.of(self.reference, result).share)
        return shares

    def download(self, assemblies: Sequence[Assembly]) -> list[float]:
        return self.read([GenomeSource(_name_of(a), (), (a.accession,)) for a in assemblies])


def _name_of(assembly: Assembly) -> str:
    species = assembly.organism.removeprefix("Candidatus ").split()[:2]
    return safe_name("_".join([*(word.strip("[]'") for word in species), assembly.accession]))
