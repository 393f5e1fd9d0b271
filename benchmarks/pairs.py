"""The accuracy of `method: pairs` on human promoters."""

import argparse
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.pairs_planting import STRANDS, Planting, plant
from benchmarks.runs import heading
from benchmarks.timing import print_table
from regulonscope.config.loading import load_config
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import decode, encode, reverse_complement
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.core.phrases import percent
from regulonscope.gene_sets.reading import GeneList, read_gene_lists
from regulonscope.methods.pairs.analysis import analyse
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.factors import factor_of, load_factors
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.match import best_scores, find_sites
from regulonscope.methods.pairs.negatives import traits_of
from regulonscope.methods.pairs.outcome import outcomes
from regulonscope.methods.pairs.sources import from_fasta
from regulonscope.methods.pairs.study import Study
from regulonscope.report.pairs_wording import explanation, failure, pair_text

PAPER_CONFIG = WORKFLOW_ROOT / "config" / "examples" / "shelest2005.yaml"
PAPER = load_config([PAPER_CONFIG], {}, Path(), PAPER_CONFIG).pairs
FIVE = PairsSettings(matrices=PAPER.matrices)
ALL_PROMOTERS = "human_all_300bp.fa.gz"
TATA_PROMOTERS = "human_tata_600bp.fa.gz"
CELL_CYCLE = "FISCHER_G2_M_CELL_CYCLE"
INFLAMMATION = "SEKI_INFLAMMATORY_RESPONSE_LPS_UP"
INFLAMMATION_CASES = {
    "the paper's": {},
    "five seeds": {"seeds": ["CCL2", "CXCL1", "CXCL10", "NFKBIA", "TNFAIP3"]},
    "C1 = 0.5": {"min_positives": 0.5},
}
SET_SIZE = 60
TOLERANCE = 10  # bases, of a border
PLANTED = ["RELA", "ELK1", "SP1", "NFYA", "IRF1", "MEF2A"]
ER_STRESS_SETS = (
    "HALLMARK_UNFOLDED_PROTEIN_RESPONSE",
    "REACTOME_ACTIVATION_OF_CHAPERONE_GENES_BY_ATF6_ALPHA",
)
ERSE = re.compile("CCAAT.{9}CCACG")


def run(source, gene_list, settings, factors, seed=1):
    cohorts = make_cohorts(source, [gene_list], settings, seed)
    study = Study(source.library, source.orthologs, factors, cohorts)
    return next(outcomes(study, [analyse(study, cohorts[0], settings, seed)], settings))


def list_of(source, genes, name):
    return GeneList(name, name, tuple(source.library.genes[genes].tolist()), Path(name))


def named_list(human, name):
    return next(x for x in read_gene_lists([human / "gene_sets.gmt"]) if x.name == name)


def rates(found):
    return [
        f"{percent(found.positives)} / {percent(found.negatives)}",
        f"{percent(found.held_out_positives)} / {percent(found.held_out_negatives)}",
    ]


def print_pairs(outcome, most=5):
    pairs, factors = outcome.analysis.pairs, outcome.study.factors
    print(f"{len(outcome.cohort.positives)} positives, {len(factors)} matrices;", end=" ")
    print(f"{len(pairs)} significant, of which {sum(x.beats_singles for x in pairs)} beat singles")
    rows = (
        [pair_text(x.pair, factors), x.q_value, explanation(x), *rates(x.rates)]
        for x in pairs[:most]
    )
    print_table(["pair", "q", "against its factors", "training", "held out"], rows)


def is_planted(pair, factors, planting):
    """Whether the factors and class are right, and whether the borders are too."""
    ids = [factors[pair.first].id, factors[pair.second].id]
    true = [planting.first.id, planting.second.id]
    right = ids == true or (ids[::-1] == true and planting.orientation != "same strand")
    right &= pair.orientation(factors) == planting.orientation
    error = max(abs(pair.min_gap - planting.min_gap), abs(pair.max_gap - planting.max_gap))
    return right, right and error <= TOLERANCE


def planted_set(source, factors, random, sharpness):
    """A common pair in each gene, and one of two others: a source, its genes, and the plantings."""
    chosen = [factors[row] for row in random.permutation(len(factors))]
    plantings = [
        Planting(*chosen[at : at + 2], str(random.choice(list(STRANDS))), least, least + 30)
        for at, least in zip((0, 2, 4), random.integers(5, 80, 3).tolist(), strict=True)
    ]
    sequences = Sequences(source.library.sequences.letters.copy(), source.library.sequences.offsets)
    genes = random.choice(len(source.library), SET_SIZE, replace=False)
    for number, gene in enumerate(genes):
        own = [plantings[0], plantings[1 + number % 2]]
        plant(sequences[source.library.first[gene]], own, random, sharpness)
    return replace(source, library=replace(source.library, sequences=sequences)), genes, plantings


def planted(human, trials=20):
    heading(f"pairs: three pairs planted in each of {trials} sets of {SET_SIZE} real promoters")
    original, factors = from_fasta(human / ALL_PROMOTERS), load_factors(PLANTED, "vertebrates")
    rows = []
    for sharpness, borders_by in ((2, "likelihood"), (2, "difference"), (1, "likelihood")):
        random, settings = (
            np.random.default_rng(1),
            PairsSettings(permutations=0, borders_by=borders_by),
        )
        listed, modelled, in_subset, held_out = [], [], [], []
        for _ in range(trials):
            source, genes, plantings = planted_set(original, factors, random, sharpness)
            outcome = run(source, list_of(source, genes, "planted"), settings, factors)
            model, analysis = outcome.model, outcome.analysis
            for planting in plantings:
                found = [is_planted(x.pair, factors, planting) for x in analysis.pairs]
                listed.append(max(found, default=(False, False)))
                found = [is_planted(pair, model.factors, planting) for pair in model.pairs]
                modelled.append(max(found, default=(False, False)))
            subsets = outcome.screen.subsets[genes]
            truth = np.array(["1", "2"] * (SET_SIZE // 2))
            right = max(np.sum(subsets == truth), np.sum(subsets == truth[::-1]))
            in_subset.append([right, np.isin(subsets, truth).sum() - right])
            held_out.append(analysis.model_rates.held_out_positives)
        counts = [*np.sum(listed, axis=0), *np.sum(modelled, axis=0)]
        shares = [*np.mean(in_subset, axis=0) / SET_SIZE, np.mean(held_out)]
        rows.append([sharpness, borders_by, *counts, *map(percent, shares)])
    columns = ["sharpness", "borders_by", "listed", "and borders", "in the model", "and borders"]
    print_table([*columns, "right subset", "wrong subset", "held-out sensitivity"], rows)


def random_sets(human, sets=100):
    heading(f"pairs: {sets} random sets of {SET_SIZE} genes of each kind, the paper's five factors")
    source, factors = from_fasta(human / ALL_PROMOTERS), load_factors(FIVE.matrices, "vertebrates")
    gc, random = traits_of(source.library)[:, 0], np.random.default_rng(1)
    weights = {
        "unbiased": np.ones(len(gc)),
        "GC-rich": np.exp(1.5 * gc / gc.std()),
        "GC-poor": np.exp(-gc / gc.std()),
        "from the richest tenth": 1.0 * (gc > np.quantile(gc, 0.9)),
    }
    rows = []
    for kind, weight in weights.items():
        draws = [
            random.choice(len(gc), SET_SIZE, False, weight / weight.sum()) for _ in range(sets)
        ]
        found = []
        for genes in draws:
            outcome = run(source, list_of(source, genes, kind), FIVE, factors)
            model = outcome.model
            found.append([bool(outcome.analysis.pairs), bool(model.rules), model.significant])
        rows.append([kind, percent(gc[draws].mean()), *np.sum(found, axis=0)])
    print_table(["sets", "GC", "a significant pair", "a model", "a significant model"], rows)


def cell_cycle(human):
    heading(f"pairs: {CELL_CYCLE}, the whole collection")
    source, genes = from_fasta(human / ALL_PROMOTERS), named_list(human, CELL_CYCLE)
    outcome = run(source, genes, PairsSettings(), load_factors([], "vertebrates"))
    print_pairs(outcome)
    print("Those that beat singles:")
    for each in outcome.analysis.pairs:
        if each.beats_singles:
            print(" ", pair_text(each.pair, outcome.study.factors))


def er_stress(human):
    source, collection = from_fasta(human / ALL_PROMOTERS), load_factors([], "vertebrates")
    atf6, nfya = (load_factors([name], "vertebrates") for name in ("ATF6", "NFYA"))
    half_site = factor_of("CCACG", "CCACG", np.eye(4)[encode("CCACG")])
    for name in ER_STRESS_SETS:
        heading(f"pairs: {name}, the whole collection")
        outcome = run(source, named_list(human, name), PairsSettings(), collection)
        print_pairs(outcome)
        elements = []
        for gene, promoters in source.library.entries(outcome.cohort.positives):
            for _, bases in promoters:
                for text in (decode(bases), decode(reverse_complement(bases))):
                    # Room for the matrix on either side of the CCACG.
                    around = (text[x.end() - 13 : x.end() + 8] for x in ERSE.finditer(text))
                    elements += [(gene, [(gene, encode(each))]) for each in around]
        scores = best_scores(find_sites(Library.of(elements), atf6, 0.0, 0.3))[0]
        print("With CCAAT N9 CCACG:", *sorted({gene for gene, _ in elements}))
        print("ATF6's best matrix similarity at each:", *scores)
        print("With NFYA and the matrix CCACG as the only candidates:")
        print_pairs(run(source, named_list(human, name), PairsSettings(), (*nfya, half_site)), 3)


def inflammation_inputs(human):
    mouse = human / "mouse_tata_600bp.fa.gz", human / "human_mouse_orthologs.tsv"
    source = from_fasta(human / TATA_PROMOTERS, *mouse)
    return source, named_list(human, INFLAMMATION), load_factors(PAPER.matrices, "vertebrates")


def verdict(analysis):
    if analysis.model_is_significant:
        return "significant"
    return "too close to call" if analysis.model_is_borderline else "not significant"


def inflammation(human):
    heading(f"pairs: {INFLAMMATION}, the paper's settings, mouse orthologs")
    (source, genes, factors), rows = inflammation_inputs(human), []
    for label, change in INFLAMMATION_CASES.items():
        settings = PAPER.model_copy(update=change)
        outcome = run(source, genes, settings, factors)
        analysis, model = outcome.analysis, outcome.model
        if not change:
            print_pairs(outcome)
            print("The best pair, training and held out:", *rates(analysis.best_pair_rates))
        print(f"{label}:", *(pair_text(x, model.factors) for x in model.pairs), sep="\n  ")
        if not model.rules:
            print(" ", failure(analysis, settings))
        else:
            found = analysis.model_rates
            conserved = f"{found.matching_orthologs} of {found.orthologs}"
            p_values = analysis.permutations.p_value, analysis.held_out.p_value
            rows.append([label, *rates(found), *p_values, verdict(analysis), conserved])
    tests = ["permutation p", "held-out p", "verdict"]
    print_table(["settings", "training", "held out", *tests, "orthologs match"], rows)


def seeds(human, count=8):
    heading(f"pairs: {INFLAMMATION} with {count} seeds of the run, and 200 permutations or more")
    (source, genes, factors), rows = inflammation_inputs(human), []
    for label, change in INFLAMMATION_CASES.items():
        settings = PAPER.model_copy(update={**change, "permutations": 200})
        runs = [run(source, genes, settings, factors, seed + 1).analysis for seed in range(count)]
        figures = [
            [x.model_rates.held_out_positives for x in runs],
            [x.held_out.by_split[0] for x in runs],
            [x.held_out.p_value for x in runs],
            [x.permutations.p_value for x in runs],
        ]
        spans = (f"{min(each):.2g} to {max(each):.2g}" for each in figures)
        verdicts = Counter(map(verdict, runs)).items()
        rows.append([label, *spans, ", ".join(f"{name} {times}" for name, times in verdicts)])
    tests = ["p of one split", "held-out p", "permutation p"]
    print_table(["settings", "held-out sensitivity", *tests, "verdicts"], rows)


def forced_models(human, sets=200, size=39):
    """With no permutation test, so that the held-out test is seen alone."""
    heading(f"pairs: {sets} random sets of {size} genes, with constraints that chance can meet")
    source, _, factors = inflammation_inputs(human)
    loose = {"min_positives": 0.5, "t_test_p_value": 0.05, "permutations": 0}
    random, settings, found = np.random.default_rng(1), PAPER.model_copy(update=loose), []
    for _ in range(sets):
        genes = list_of(source, random.choice(len(source.library), size, replace=False), "random")
        analysis = run(source, genes, settings, factors).analysis
        p_values = np.array([analysis.held_out.by_split[0], analysis.held_out.p_value])
        found.append([bool(analysis.model), *(p_values <= 0.05), analysis.model_is_significant])
    columns = ["a model", "p <= 0.05 in one split", "held-out p <= 0.05", "significant"]
    print_table(columns, [np.sum(found, axis=0)])


PARTS = {
    x.__name__: x
    for x in (planted, random_sets, cell_cycle, er_stress, inflammation, seeds, forced_models)
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/human")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for part in options.only:
        PARTS[part](options.shared / "data" / "human")
