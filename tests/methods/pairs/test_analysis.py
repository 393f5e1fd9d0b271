from pathlib import Path

import numpy as np
import pytest

from benchmarks.pairs_planting import Planting
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.errors import UserError
from regulonscope.methods.pairs.model import read_model, write_model
from regulonscope.methods.pairs.screening import screen
from regulonscope.report.pairs import publish_set
from regulonscope.report.pairs_wording import cautions, model_headline
from tests.methods.pairs.worlds import (
    FACTORS,
    library_of,
    outcome_of,
    random_texts,
    source_of,
    turned,
    word,
)

pytestmark = pytest.mark.whole

A, B, C, D, E, F = FACTORS
COMMON = Planting(B, A, "same strand", 20, 45)
HALVES = Planting(C, D, "convergent", 5, 25), Planting(E, F, "divergent", 60, 85)
FROZEN = Path(__file__).with_name("model_format_1.yaml")


def source_with(plantings, orthologs=()):
    random = np.random.default_rng(1)
    texts = random_texts(random, plantings)
    return source_of(texts, random_texts(random, orthologs, len(orthologs)))


def is_like(pair, factors, planting):
    names = [factors[pair.first].name, factors[pair.second].name, pair.orientation(factors)]
    errors = abs(pair.min_gap - planting.min_gap), abs(pair.max_gap - planting.max_gap)
    return (
        names == [planting.first.name, planting.second.name, planting.orientation]
        and max(errors) <= 10
    )


def seeds(*genes):
    return [f"g{gene:04}" for gene in genes]


@pytest.fixture(scope="module")
def planted():
    """40 genes have the pairs, and the first 30 are listed."""
    source = source_with([[COMMON, HALVES[gene % 2]] for gene in range(40)])
    return outcome_of(source, 30, folds=3)


def test_the_model_has_the_planted_pairs_and_their_subsets(planted):
    model, subsets = planted.model, planted.screen.subsets[:40]
    common, couple = model.rules[:2]
    assert is_like(common.pairs[0], model.factors, COMMON)
    for pair, planting in zip(sorted(couple.pairs, key=lambda x: x.first), HALVES, strict=True):
        assert is_like(pair, model.factors, planting)
    odd = "2" if subsets[0] == "1" else "1"
    assert np.mean(subsets == [subsets[0], odd] * 20) >= 0.85
    assert planted.screen.matches[30:40].sum() >= 8
    assert planted.screen.matches[40:].sum() <= 2


def test_the_planted_pairs_lead_the_significant_ones(planted):
    best = planted.analysis.pairs[:3]
    for planting in (COMMON, *HALVES):
        assert any(is_like(x.pair, FACTORS, planting) and x.beats_singles for x in best)


def test_a_real_model_holds_up_on_held_out_genes_split_after_split(planted):
    rates, test = planted.analysis.model_rates, planted.analysis.held_out
    assert 0.5 < rates.held_out_positives < rates.positives
    assert rates.positives == planted.screen.matches[planted.cohort.positives].mean()
    assert rates.negatives == planted.screen.matches[planted.cohort.negatives].mean()
    assert len(test.by_split) == 9
    assert len(set(test.by_split)) > 1
    assert planted.model.significant


@pytest.mark.parametrize(("permutations", "shuffles"), [(20, 180), (2, 20)])
def test_labels_are_shuffled_until_the_verdict_is_clear_or_else_it_is_withheld(
    permutations, shuffles
):
    source = source_of(random_texts(np.random.default_rng(1), [[COMMON]] * 20, genes=100))
    outcome = outcome_of(source, 20, FACTORS[:2], permutations=permutations, folds=2)
    test, clear = outcome.analysis.permutations, shuffles == 180
    assert (test.count, test.as_good, outcome.model.significant) == (shuffles, 0, clear)
    assert test.p_value < 0.05
    assert ("too close to call" in " ".join(cautions(outcome, PairsSettings()))) != clear


def test_a_model_that_is_forced_on_noise_fails_both_checks():
    loose = {"min_positives": 0.3, "t_test_p_value": 0.5, "min_matrix_similarity": 0.7}
    outcome = outcome_of(
        source_with([]), 10, FACTORS[:3], min_core_similarity=0.6, permutations=5, **loose
    )
    rates = outcome.analysis.model_rates
    assert rates.positives - rates.negatives > 0.3
    assert rates.held_out_positives - rates.held_out_negatives < 0.15
    assert outcome.analysis.permutations.as_good > 0
    assert outcome.analysis.held_out.p_value > 0.05
    assert not outcome.model.significant
    assert not outcome.analysis.model_is_borderline
    assert not outcome.analysis.pairs


def test_two_common_pairs_are_a_pair_of_pairs():
    factors = tuple(map(word, ("GGAT", "CCTG", "TGTT", "ACGG")))
    both = [Planting(*factors[at : at + 2], "convergent", 10, 60) for at in (0, 2)]
    outcome = outcome_of(source_with([both] * 30), 30, factors, max_gap=100)
    double = next(x for x in outcome.analysis.rules if x.rule.kind == "pair of pairs")
    assert {frozenset(pair.type[:2]) for pair in double.rule.pairs} == {
        frozenset({0, 1}),
        frozenset({2, 3}),
    }
    assert double.rates.negatives < outcome.analysis.m1_rates.negatives


def with_sites(*factors):
    """In 40 listed genes, each factor gets two sites, anywhere."""
    random = np.random.default_rng(1)
    texts = random_texts(random, [], genes=800)
    for gene in range(40):
        places = iter(random.permutation(37) * 8)
        for factor, start in zip(factors * 2, places, strict=False):
            site = random.choice([factor.name, turned(factor.name)])
            texts[gene] = texts[gene][:start] + site + texts[gene][start + 8 :]
    return outcome_of(source_of(texts), 40, min_core_similarity=0.7).analysis.pairs


def test_the_pairs_of_one_enriched_factor_do_not_beat_it():
    pairs = with_sites(A)
    assert len(pairs) > 5
    assert not any(each.beats_singles or each.spacing_matters for each in pairs)


def test_two_enriched_factors_beat_each_alone_but_only_a_fixed_distance_makes_spacing_matter():
    pairs = with_sites(A, B)
    assert {frozenset(x.pair.type[:2]) for x in pairs if x.beats_singles} == {frozenset({0, 1})}
    assert not any(each.spacing_matters for each in pairs)
    assert outcome_of(source_with([[COMMON]] * 30), 30).analysis.pairs[0].spacing_matters


@pytest.mark.parametrize(
    ("holders", "settings", "cause"),
    [
        (15, {}, "C1"),
        (27, {"seeds": seeds(0, 1, 29)}, "every seed"),
        (60, {"max_negatives": 0.01}, "C2"),
        (0, {"t_test_p_value": 1e-30}, "t-test"),
    ],
)
def test_with_no_model_the_failed_constraint_is_named_and_all_files_are_written(
    holders, settings, cause, tmp_path
):
    outcome = outcome_of(source_with([[COMMON]] * holders), 30, FACTORS[:2], **settings)
    settings = PairsSettings(**settings)
    assert cause in model_headline(outcome, settings).partition(", and")[0]
    publish_set(tmp_path / "up", outcome, settings)
    assert ("same strand" in (tmp_path / "up/pairs.tsv").read_text()) == bool(holders)
    assert len((tmp_path / "up/matches.tsv").read_text().splitlines()) == 1
    with pytest.raises(UserError, match="holds no model"):
        read_model(tmp_path / "up/model.yaml")


@pytest.mark.parametrize(("orthologs", "found"), [([[COMMON]] * 2, True), ([[COMMON], []], False)])
def test_a_seed_s_ortholog_must_hold_the_pair_where_it_has_one(orthologs, found):
    outcome = outcome_of(
        source_with([[COMMON]] * 30, orthologs), 30, FACTORS[:2], seeds=seeds(0, 1, 2)
    )
    rates = outcome.analysis.pairs[0].rates
    assert bool(outcome.model.rules) == found
    assert (rates.matching_orthologs, rates.orthologs) == (1 + found, 2)


def test_a_pair_that_hangs_on_one_seed_is_not_robust():
    """C1 is met by 24 of 30, but by no 23 of 29."""
    source = source_with([[COMMON]] * 24)
    outcome = outcome_of(source, 30, FACTORS[:2], seeds=seeds(0, 1, 2), max_negatives=0.02)
    assert outcome.analysis.funnel.tolist()[-2:] == [1, 0]
    assert not outcome.model.rules


def test_of_many_matrices_the_model_takes_those_of_the_best_pairs():
    outcome = outcome_of(source_with([[HALVES[1]]] * 30), 30, model_factors=2, permutations=5)
    assert outcome.analysis.model_factors.tolist() == [4, 5]
    assert (outcome.analysis.permutations.count, outcome.model.significant) == (0, True)


def test_a_saved_model_finds_the_same_sites(planted, tmp_path):
    write_model(tmp_path / "model.yaml", planted.model)
    again = screen(read_model(tmp_path / "model.yaml"), planted.study.library)
    assert again.placed == planted.screen.placed


def test_a_model_of_format_1_still_screens():
    common = "GGGAATTTCC" + "N" * 30 + "ACCGGAAGT" + "N" * 9
    first = "TTTCAGTTTCA" + "N" * 70 + "CTAAAAATAG"
    second = "GGGGCGGGG" + "N" * 20 + "CTGATTGG"
    texts = [common + first, common + second, f"{common} {second}", common, first]
    found = screen(read_model(FROZEN), library_of(*texts))
    assert found.subsets.tolist() == ["1", "2", "2", "", ""]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "has format 2"),
        ("format: 1", "", "not a model.yaml"),
        ("complete: true", "", "damaged at `complete`"),
        ("min_gap: 20", "min_gap: 99", "min_gap greater"),
        ("same strand", "any", "cannot have the orientation"),
        ("matrix_1: MA0107.1", "matrix_1: X", "uses X"),
        ("[0.0, 0.0, 1.0, 0.0]", "[0.0, 0.5, 1.0, 0.0]", "does not sum to 1"),
    ],
)
def test_a_damaged_model_is_refused(old, new, message, tmp_path):
    (tmp_path / "model.yaml").write_text(FROZEN.read_text().replace(old, new))
    with pytest.raises(UserError, match=message):
        read_model(tmp_path / "model.yaml")


def test_a_couple_gives_the_subsets_even_where_m1_has_no_false_positives():
    outcome = outcome_of(source_with([[COMMON, HALVES[gene % 2]] for gene in range(30)]), 30)
    assert outcome.analysis.m1_rates.negatives == 0
    assert [rule.kind for rule in outcome.model.rules] == ["common", "complementary"]
