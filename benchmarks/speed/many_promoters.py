"""The pair model on 160,000 promoters, beside 16,000.

Each run searches all of JASPAR's vertebrate matrices for four real gene sets, and screens every
promoter with the models that it finds.
"""

import numpy as np

from benchmarks.pairs import ALL_PROMOTERS, CELL_CYCLE, ER_STRESS_SETS, named_list
from benchmarks.runs import Bench, print_usage
from regulonscope.core.arrays import Bytes
from regulonscope.core.dna import decode
from regulonscope.core.files import write_text
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.sources import read_promoters

LARGE = 160_000
GENE_SETS = (CELL_CYCLE, *ER_STRESS_SETS, "TIAN_TNF_SIGNALING_VIA_NFKB")
PIECE = 20  # bases; shorter than the words by which two promoters count as one
DONORS = 500  # of like GC content, that one mosaic draws on


def report(bench: Bench) -> None:
    human = bench.shared / "data" / "human"
    library, _ = read_promoters(human / ALL_PROMOTERS)
    genes = np.repeat(library.genes, library.promoter_counts)
    real = [f">{gene}\n{decode(x)}\n" for gene, x in zip(genes, library.sequences, strict=True)]
    made = (f">mosaic{n}\n{decode(x)}\n" for n, x in enumerate(mosaics(library, LARGE - len(real))))
    lists = ("\t".join((name, "", *named_list(human, name).entries)) + "\n" for name in GENE_SETS)
    gmt = "".join(lists)
    for records in (real, [*real, *made]):
        fasta, sets = bench.runs / f"pairs_{len(records)}.fa", bench.runs / "pairs.gmt"
        write_text(fasta, "".join(records))
        write_text(sets, gmt)
        config = {"method": "pairs", "promoters": fasta, "gene_sets": sets}
        folder = bench.run_anew(fasta.stem, config)
        print(f"\n{len(records):,} promoters:\n")
        print_usage(folder, "pairs")


def mosaics(library: Library, count: int) -> Bytes:
    """[promoter, base]. Each piece comes from the same place in another real promoter."""
    real = np.array(list(library.sequences))
    real = real[np.argsort(np.isin(real, (1, 2)).sum(axis=1), kind="stable")]
    random, place = np.random.default_rng(1), np.arange(real.shape[1])
    donors = random.integers(len(real) - DONORS, size=(count, 1))
    donors = donors + random.integers(DONORS, size=(count, place[-1] // PIECE + 1))
    return real[donors[:, place // PIECE], place]
