"""The CPU time of `method: pairs` beside FIMO's scan, and its memory with a whole collection."""

import argparse
import resource
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.pairs import ALL_PROMOTERS, named_list
from benchmarks.timing import cpu_time, print_table
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.dna import decode
from regulonscope.methods.pairs.analysis import analyse
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.factors import jaspar_collection, load_factors
from regulonscope.methods.pairs.sources import from_fasta
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Trial
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.writing import write_meme

MATRICES = 50


def fimo_seconds(library, factors):
    """Its scan of both strands at p < 1e-4, with the sequences already in memory."""
    if not find_spec("pymemesuite"):
        return None
    from pymemesuite.common import MotifFile, Sequence
    from pymemesuite.fimo import FIMO

    names = library.promoter_names.tolist()
    sequences = [
        Sequence(decode(library.sequences[at]), name=x.encode()) for at, x in enumerate(names)
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "motifs.meme")
        write_meme(path, [Motif(100 * x.frequencies, name=x.id) for x in factors], np.ones(4))
        with MotifFile(str(path)) as file:
            motifs, fimo = list(iter(file.read, None)), FIMO(both_strands=True)
            return cpu_time(
                lambda: [fimo.score_motif(x, sequences, file.background) for x in motifs]
            )[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/human")
    human = parser.parse_args().shared / "data" / "human"
    source, settings = from_fasta(human / ALL_PROMOTERS), PairsSettings()
    (drawn,) = make_cohorts(source, [named_list(human, "FISCHER_G2_M_CELL_CYCLE")], settings, 1)
    everything = replace(
        drawn, negatives=np.setdiff1d(np.arange(len(source.library)), drawn.positives)
    )
    collection = jaspar_collection("vertebrates")
    rows = np.random.default_rng(1).choice(len(collection), MATRICES, replace=False)
    study = Study(source.library, source.orthologs, tuple(collection[row] for row in rows), ())
    analyse(replace(study, factors=study.factors[:5]), drawn, settings, 1)  # loads the kernels

    trial, scan = cpu_time(lambda: Trial(study, everything, settings, 1))
    search = cpu_time(lambda: trial.fit(trial.training, np.arange(MATRICES)))[1]
    q_values = cpu_time(lambda: trial.ranking)[1]
    whole = replace(study, factors=load_factors([], "vertebrates"))
    timings = {
        f"FIMO's scan, {MATRICES} matrices": fimo_seconds(source.library, study.factors),
        "scan": scan,
        "the paper's search over all their pairs": search,
        "q-values, for every fold too": q_values,
        "those three together": scan + search + q_values,
        "the whole analysis": cpu_time(lambda: analyse(study, everything, settings, 1))[1],
        "whole collection, drawn negatives": cpu_time(lambda: analyse(whole, drawn, settings, 1))[
            1
        ],
        "whole collection": cpu_time(lambda: analyse(whole, everything, settings, 1))[1],
    }
    print_table([f"work, on {len(source.library):,} promoters", "CPU-seconds"], timings.items())
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
