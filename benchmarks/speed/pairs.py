"""The pair model's scan and search, beside FIMO's scan alone.

Both get 50 random JASPAR matrices and human promoters, already in memory. The positives are a real
gene set, and all other promoters are negatives. FIMO, from pymemesuite, scans at p < 1e-4.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.pairs import ALL_PROMOTERS, CELL_CYCLE, INFLAMMATION, TATA_PROMOTERS, named_list
from benchmarks.runs import Bench
from benchmarks.speed.measuring import OURS, Row, measure
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Ints
from regulonscope.core.dna import decode
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.factors import Factor, jaspar_collection
from regulonscope.methods.pairs.match import PROMOTER_SPAN, find_sites
from regulonscope.methods.pairs.sources import from_fasta
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Trial
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.writing import write_meme

MATRICES = 50
SETTINGS = PairsSettings(model_factors=MATRICES)
CASES = ((TATA_PROMOTERS, INFLAMMATION), (ALL_PROMOTERS, CELL_CYCLE))


def compare(bench: Bench) -> Iterator[Row]:
    collection = jaspar_collection("vertebrates")
    rows = np.random.default_rng(1).choice(len(collection), MATRICES, replace=False)
    factors = tuple(collection[row] for row in rows)
    for name, gene_set in CASES:
        fasta = bench.shared / "data" / "human" / name
        library = from_fasta(fasta).library
        work = f"{MATRICES} matrices, {len(library.sequences):,} promoters"
        turn = measure(_ours, fasta, gene_set, factors)
        yield Row(work, f"{OURS}: scan, pair search and q-values", turn, turn.answer)
        if not find_spec("pymemesuite"):
            yield Row(work, "FIMO", None)
            continue
        turn = measure(_fimo, fasta, factors)
        floors = SETTINGS.min_core_similarity, SETTINGS.min_matrix_similarity
        sites = find_sites(library, factors, *floors)
        ours = np.split(sites.place, sites.first[1:, 0])
        shared = np.concatenate(list(map(np.isin, turn.answer, ours)))
        yield Row(work, "FIMO", turn, f"{len(shared):,} sites, {shared.mean():.0%} among ours")


def _ours(fasta: Path, gene_set: str, factors: tuple[Factor, ...]) -> Callable[[], str]:
    source = from_fasta(fasta)
    (cohort,) = make_cohorts(source, [named_list(fasta.parent, gene_set)], SETTINGS, 1)
    others = np.setdiff1d(np.arange(len(source.library)), cohort.positives)

    def search(factors: tuple[Factor, ...], negatives: Ints) -> str:
        study = Study(source.library, source.orthologs, factors, ())
        trial = Trial(study, replace(cohort, negatives=negatives), SETTINGS, 1)
        whole = trial.split(0).whole
        significant, common = len(whole.ranking.significant()), len(whole.fit.found.common)
        return (
            f"{len(trial.sites.place):,} sites; pairs: {significant} significant, {common} common"
        )

    search(factors[:10], cohort.negatives)
    return lambda: search(factors, others)


def _fimo(fasta: Path, factors: tuple[Factor, ...]) -> Callable[[], list[list[int]]]:
    """The call gives each matrix's sites, as our places."""
    from pymemesuite.common import MotifFile, Sequence
    from pymemesuite.fimo import FIMO

    texts = map(decode, from_fasta(fasta).library.sequences)
    sequences = [Sequence(text, name=str(row).encode()) for row, text in enumerate(texts)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "motifs.meme")
        write_meme(path, [Motif(100 * x.frequencies, name=x.id) for x in factors], np.ones(4))
        with MotifFile(str(path)) as file:
            motifs, background = list(iter(file.read, None)), file.background

    def places(motif: object) -> list[int]:
        found = FIMO(both_strands=True).score_motif(motif, sequences, background)
        return [
            int(site.source.accession) * PROMOTER_SPAN + min(site.start, site.stop) - 1
            for site in found.matched_elements
        ]

    return lambda: list(map(places, motifs))
