"""The kernels of growth, each against a plain version of its formula."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from regulonscope.core.dna import encode
from regulonscope.methods.phylogrow import counting, evidence, fitting, framing, posterior
from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.fitting import fit
from regulonscope.methods.phylogrow.framing import best_frame
from regulonscope.methods.phylogrow.merging import Portraits
from regulonscope.methods.phylogrow.model import (
    ASYMMETRIC,
    PALINDROME,
    PSEUDOCOUNT,
    first_model,
    tie,
)
from regulonscope.methods.phylogrow.panel import panel_of, scope_of
from regulonscope.methods.phylogrow.refitting import Refit, refit
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.scanning import find_hits, matrix_of
from regulonscope.regulons.letters import site_letters

FLAT = np.full(4, 0.25)


@pytest.fixture(scope="module")
def panel(world):
    return panel_of(world.promoters)


@pytest.fixture(scope="module")
def fitted(world, panel):
    """Of two boxes, so that its sites have gaps as well as strands."""
    model = first_model(world.clade.regulons[3].motif, ASYMMETRIC)
    return fit(model, panel, scope_of(panel), Claims(panel).odds, least=200)


@pytest.mark.parametrize("most", [1, 5, 1000])
def test_the_shortlist_has_the_promoters_with_the_best_windows(panel, most):
    frequencies = np.random.default_rng(0).dirichlet([0.5] * 4, 8)
    matrix, scope = matrix_of(frequencies, 0, np.ones(1), False), scope_of(panel)
    hits = find_hits(
        panel.reference, matrix, scope.firsts, scope.stops, evidence.LEAST_TO_SHORTLIST
    )
    ranked = list(dict.fromkeys(panel.owner[hits.position[np.argsort(-hits.score, kind="stable")]]))
    assert len(ranked) > 20
    assert evidence._shortlist(panel, scope, matrix, most).tolist() == ranked[:most]


def test_probabilities_and_the_score_follow_from_the_evidence(panel, fitted):
    found, log_prior = fitted.candidates, fitted.log_prior
    first, further = np.arange(len(found.further)) - found.further, found.further > 0
    lengths = np.diff(panel.reference.offsets)[found.promoter]
    second_odds = found.evidence - np.log(lengths) - posterior.FURTHER_SITE_COST
    gains = np.logaddexp(0, np.minimum(second_odds, posterior.FURTHER_SITE_CAP)) * further
    log_odds = found.evidence + log_prior
    log_odds += posterior.FURTHER_SITE_SHARE * np.bincount(first, gains, len(first))
    rivals = (panel.locus[found.promoter][:, None] == panel.locus[found.promoter]) & ~further
    leads = np.where(rivals, log_odds, -np.inf).argmax(axis=1) == np.arange(len(first))
    probability = (expit(log_odds) * leads)[first] * np.where(further, expit(second_odds), 1)
    capped = np.minimum(log_odds, posterior.LOCUS_CAP * np.tanh(log_odds / posterior.LOCUS_CAP))
    worth = np.sort(np.logaddexp(0, capped[leads]))[::-1]
    size = probability[leads].sum()

    assert further.any()
    np.testing.assert_allclose(fitted.posterior.probability, probability)
    assert fitted.posterior.size == pytest.approx(size)
    assert fitted.score == pytest.approx(
        worth.sum() - size - worth[:2] @ posterior.DISCOUNT_OF_BEST
    )


def test_a_locus_counts_its_sites_letters_by_the_roots_of_their_weights(world, panel, fitted):
    found, probability, motif = fitted.candidates, fitted.posterior.probability, fitted.model.motif
    plain = defaultdict(float)
    for site in np.flatnonzero(probability > counting.LEAST_PROBABILITY):
        promoter, genomes = found.promoter[site], np.flatnonzero(found.kept[site])
        place = (column[site, genomes] for column in (found.offset, found.strand, found.gap))
        sites = Sites(np.full_like(genomes, promoter), genomes, *place, np.ones(len(genomes)))
        weights = panel.weights[promoter, genomes] * found.kept[site, genomes]
        letters = np.eye(4)[site_letters(sites, motif, world.promoters)]
        roots = np.sqrt(np.tensordot(weights, letters, 1))
        worth = probability[site] * max(weights.sum(), 1) ** counting.DEPTH_POWER
        plain[panel.locus[promoter]] += worth * roots / roots.sum(axis=1, keepdims=True)

    counts, loci = counting.count_loci(panel, found, probability, motif.split, motif.width, 0)

    assert loci.tolist() == list(plain)
    np.testing.assert_allclose(counts, list(plain.values()))


def test_a_columns_gain_is_how_well_the_other_loci_predict_each_one():
    rng, background = np.random.default_rng(0), np.array([0.3, 0.2, 0.2, 0.3])
    first, second = rng.poisson(0.7, (2, 5, 6, 4)).astype(float)
    own = first + second
    others = own.sum(axis=1, keepdims=True) - own + PSEUDOCOUNT * background
    log_odds = np.log(others / others.sum(axis=2, keepdims=True) / background)
    np.testing.assert_allclose(
        framing._tied_gains(first, second, background), (own * log_odds).sum(axis=(1, 2))
    )


def plain_evidence(panel, promoter, model):
    """Of a promoter's best site."""
    counts = model.counts[model.loci != panel.locus[promoter]].sum(axis=0)
    frequencies = (counts + PSEUDOCOUNT * panel.background) / (
        counts.sum(axis=1)[:, None] + PSEUDOCOUNT
    )
    matrix, genomes = matrix_of(frequencies, 0, np.ones(1), False), panel.weights.shape[1]
    bounds = panel.orthologs.offsets[promoter * genomes :]
    own, *others = (
        find_hits(
            panel.orthologs,
            matrix,
            bounds[g : g + 1],
            bounds[g + 1 : g + 2],
            evidence.LEAST_FIRST_SITE,
        )
        for g in range(genomes)
    )
    best, total = own.score.argmax(), 0.0
    for genome, hits in enumerate(others, start=1):
        moved = np.abs((bounds[genome + 1] - hits.position) - (bounds[1] - own.position[best]))
        turned = np.where(hits.strand == own.strand[best], 1, evidence.TURNED)
        near = evidence.IN_PLACE * turned * np.exp(-moved / evidence.DRIFT) / (2 * evidence.DRIFT)
        anywhere = (1 - evidence.IN_PLACE) / (2 * max(bounds[genome + 1] - bounds[genome], 30))
        ratio = (
            evidence.RETENTION * ((near + anywhere) @ np.exp(hits.score)) + 1 - evidence.RETENTION
        )
        total += panel.weights[promoter, genome] * np.log(
            max(ratio, panel.cut_off[promoter, genome])
        )
    gain = evidence.SATURATION * np.log1p(max(total, 0) / evidence.SATURATION)
    loss = np.log(evidence.RECENT + (1 - evidence.RECENT) * np.exp(min(total, 0)))
    return own.score[best] + gain + loss - evidence.DESCENT


@pytest.mark.parametrize("cut_off", [False, True])
def test_evidence_follows_its_formula_and_leaves_the_own_locus_out(world, panel, cut_off):
    panel = panel._replace(cut_off=np.full_like(panel.cut_off, cut_off))
    scope, no_claims = scope_of(panel), Claims(panel).odds
    seed = first_model(world.clade.regulons[2].motif, ASYMMETRIC)
    model = refit(fit(seed, panel, scope, no_claims), panel, Refit.COUNTS)

    found = fit(model, panel, scope, no_claims).candidates

    best = found.further == 0
    assert np.isin(panel.locus[found.promoter], model.loci).sum() >= 8
    expected = [plain_evidence(panel, promoter, model) for promoter in found.promoter[best]]
    np.testing.assert_allclose(found.evidence[best], expected, atol=0.1)


def test_a_rivals_claim_divides_a_sites_odds(world, panel):
    model, claims = first_model(world.clade.regulons[2].motif, ASYMMETRIC), Claims(panel)
    alone = fit(model, panel, scope_of(panel), claims.odds)
    contested = fit(model, panel, scope_of(panel), claims.odds + 9)
    np.testing.assert_allclose(
        contested.candidates.evidence, alone.candidates.evidence - np.log(10)
    )

    claims.add(alone)
    twin = fit(model, panel, scope_of(panel), claims.odds)
    claims.withdraw(alone)
    assert twin.score < alone.score / 4
    assert np.abs(claims.odds).max() < 1e-3


@pytest.mark.parametrize(("number", "symmetry"), [(0, PALINDROME), (2, None)])
def test_two_boxes_at_a_fixed_gap_are_joined_if_they_mirror_each_other(world, number, symmetry):
    panel, counts = panel_of(world.promoters), world.clade.regulons[number].motif.counts
    gap = len(counts) - 16
    gap_shares = np.append(np.zeros(gap - 1), [0.1, 0.8, 0.1])
    boxes = Motif(np.concatenate((counts[:8], counts[-8:])), 8, gap_shares)
    fitted = fit(first_model(boxes, ASYMMETRIC), panel, scope_of(panel), Claims(panel).odds)
    model = refit(fitted, panel, Refit.SYMMETRY)
    assert (None if model.split else model.symmetry) == symmetry


def test_merit_charges_for_each_locus_and_each_free_column(fitted):
    size, width = fitted.posterior.size, fitted.model.width
    palindrome = replace(fitted, model=replace(fitted.model, symmetry=PALINDROME))
    for each, free in ((fitted, width), (palindrome, width / 2)):
        charge = fitting.PER_LOCUS * size + fitting.PER_COLUMN * free * np.log1p(size)
        assert each.merit == pytest.approx(fitted.score - charge)


def test_a_motifs_own_score_leaves_each_locus_out(panel, fitted):
    model, probability = fitted.model, fitted.posterior.probability
    own = counting.count_loci(panel, fitted.candidates, probability, model.split, model.width, 0)[0]
    others = own.sum(axis=0) - own + PSEUDOCOUNT * panel.background
    log_odds = np.log(others / others.sum(axis=2, keepdims=True) / panel.background)

    portraits = Portraits.of([fitted], panel)

    assert portraits.own_score[0] == pytest.approx((own * log_odds).sum() / own.sum() * model.width)
    assert 1 < portraits.likeness_to(portraits)[0, 0] < 1.3


def test_ties_add_the_mirrored_or_repeated_columns():
    counts = np.random.default_rng(0).random((2, 12, 4))
    np.testing.assert_allclose(tie(counts, PALINDROME), counts + counts[:, ::-1, ::-1])
    repeated = tie(counts, 7)
    np.testing.assert_allclose(repeated[:, :5], counts[:, :5] + counts[:, 7:])
    np.testing.assert_allclose(repeated[:, 7:], repeated[:, :5])
    np.testing.assert_allclose(repeated[:, 5:7], counts[:, 5:7])


@pytest.mark.parametrize(
    ("word", "symmetry"),
    [("TGTGACNNNNGTCACA", PALINDROME), ("CTGTCANNNNCTGTCA", 10), ("TTATCCACAGGCTAGA", ASYMMETRIC)],
)
def test_the_frame_fits_the_columns_that_loci_share(word, symmetry):
    wanted = encode("N" * 5 + word + "N" * 11)
    balanced = np.random.default_rng(4).permuted(np.tile(np.arange(12) % 4, (32, 1)), axis=1).T
    letters = np.where(wanted == 4, balanced, wanted)
    frame = best_frame(np.eye(4)[letters], ASYMMETRIC, FLAT, any_symmetry=True)
    assert (frame.first, frame.stop, frame.symmetry) == (5, 21, symmetry)
