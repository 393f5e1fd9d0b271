"""How long a first run takes, scaled from the CPU time of the E. coli panel on an AMD EPYC."""

from collections.abc import Sequence

from regulonscope.config.schema import Config
from regulonscope.core.phrases import counted
from regulonscope.methods import about
from regulonscope.running.demands import TYPICAL_BASES

TYPICAL_GENES = 4500
_READING = 0.9  # CPU-seconds for a typical genome
_GENE_CALLING = 1.2
_ORTHOLOGS = 1.3
_START_UP = 6  # of all the other jobs
_PROMOTERS_PER_GENOME = 0.6  # with the accessory groups
_SERIAL_SHARE = 0.15  # of the work, in steps that are one job
_MEASURED_GENOMES = 14


def expected_seconds(
    config: Config, bases: Sequence[int], bare: int, genes: int, lists: int, cores: int
) -> float:
    """`bases` of each genome, of which `bare` have no annotation; `genes` of the reference."""
    size, typical_genomes = genes / TYPICAL_GENES, sum(bases) / TYPICAL_BASES
    cpu = _START_UP + _READING * typical_genomes + _GENE_CALLING * bare * size
    cpu += _PROMOTERS_PER_GENOME * len(bases) * size
    if not config.orthologs:
        cpu += _ORTHOLOGS * max(0, len(bases) - 1) * size
    method = about(config.method).cost
    discovery = method.always + method.whole_genome * config.searches_genome
    panel = 1 + method.panel_share * (len(bases) / _MEASURED_GENOMES - 1)
    cpu += (discovery + method.per_list * lists) * size * panel
    return cpu * (_SERIAL_SHARE + (1 - _SERIAL_SHARE) / min(cores, config.batches))


def in_words(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes >= 120:
        return f"about {round(minutes / 60)} hours"
    return f"about {counted(minutes, 'minute')}"
