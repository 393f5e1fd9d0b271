from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from regulonscope.core.arrays import NONE
from regulonscope.regulons.regulators.evidence import coincidence
from regulonscope.regulons.regulators.guesses import Strength
from regulonscope.regulons.regulators.names import GenesByFactor
from regulonscope.regulons.regulators.products import POSSIBLE, regulator_likeness
from regulonscope.regulons.regulators.rates import rates_of
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings
from tests.regulons.panels import WORD, Panel, annotated
from tests.regulons.planting import lone_promoters, plant

GENOMES = 8
FACTOR = "LysR family transcriptional regulator"


@pytest.fixture(scope="module")
def clade():
    settings = CladeSettings(genomes=GENOMES, genes=250, gene_loss=0, divergence=2)
    return simulate_clade(settings, seed=2)


@pytest.fixture(scope="module")
def places(clade):
    """Promoters that lie far apart, and their genes."""
    promoters = Panel.of(clade.genomes, clade.orthologs).promoters
    lone = lone_promoters(promoters)
    lone = lone[np.unique(promoters.regions.gene[lone] // 15, return_index=True)[1]]
    return lone, promoters.regions.gene[lone]


def guess(clade, places, products, absent=(), sites_in=GENOMES, known="", significant=True, at=0):
    """The guess for a motif at the first six places. `products` are genome `at`'s, by gene."""
    genomes = [annotated(genome, product={}, name={}) for genome in clade.genomes]
    genomes[at] = annotated(
        genomes[at], product={clade.orthologs[g, at]: x for g, x in products.items()}
    )
    genomes[0] = annotated(genomes[0], name={places[1][-1]: "farR"})
    orthologs = clade.orthologs.copy()
    for gene, genome in absent:
        orthologs[gene, genome] = NONE
    panel = Panel.of(genomes, orthologs)
    promoters = panel.promoters
    for promoter in places[0][:6]:
        present = np.flatnonzero(promoters.present[promoter, :sites_in])
        promoters = plant(promoters, [promoter], WORD, genomes=present)[0]
    found = replace(plant(promoters, places[0][:6], WORD)[1], significant=significant)
    matrices = [replace(found.motif, name=known)] if known else []
    return panel.follow(promoters, found, matrices)[1].guess


def test_a_regulator_that_is_a_target_in_every_genome_is_a_strong_guess(clade, places):
    target, far = places[1][[0, -1]]
    result = guess(clade, places, {target: FACTOR, far: FACTOR, places[1][1]: "citrate synthase"})
    assert result.candidates.gene.tolist() == [target]
    assert (result.strength, *result.named_genes) == (Strength.STRONG, target)
    assert result.degree == "likely"
    assert (result.candidates.genes_away[0], result.candidates.near_in[0]) == (0, GENOMES - 1)


def test_a_regulator_is_known_by_its_orthologs_product(clade, places):
    assert guess(clade, places, {places[1][0]: FACTOR}, at=3).named_genes == [places[1][0]]


def test_two_regulators_with_the_same_evidence_are_both_named(clade, places):
    result = guess(clade, places, dict.fromkeys(places[1][:2], FACTOR))
    assert (result.strength, *result.named_genes) == (Strength.MODERATE, *places[1][:2])
    assert result.degree == "possible"


def test_a_target_beats_a_neighbour_and_a_plain_product_beats_a_vague_one(clade, places):
    first, second, third = places[1][:3]
    neighbour = second - clade.genomes[0].genes.strand[second]
    products = {first: "DNA-binding protein", neighbour: FACTOR, third: FACTOR}
    assert guess(clade, places, products).candidates.gene[0] == third


def test_sites_that_are_kept_without_a_regulator_count_against_it(clade, places):
    lost, kept = places[1][:2]
    absent = [(lost, genome) for genome in (5, 6, 7)]
    shares = {}
    for sites_in in (5, GENOMES):
        candidates = guess(clade, places, {lost: FACTOR, kept: FACTOR}, absent, sites_in).candidates
        shares[sites_in] = candidates.share[candidates.gene == lost].sum()
        if sites_in == 5:
            assert (candidates.gene[0], candidates.lost_together[0]) == (lost, 3)
    assert shares[GENOMES] < shares[5] / 5


def test_a_known_motif_names_its_gene_wherever_that_lies(clade, places):
    result = guess(clade, places, {places[1][0]: FACTOR}, known="FarR")
    assert (result.strength, *result.named_genes) == (Strength.KNOWN, places[1][-1])


def test_no_regulator_is_named_for_a_candidate_motif_or_without_evidence(clade, places):
    tentative = guess(clade, places, {places[1][0]: FACTOR}, significant=False)
    assert (tentative.strength, len(tentative.named_genes)) == (Strength.TENTATIVE, 0)
    nothing = guess(clade, places, {})
    assert len(nothing.candidates) == len(nothing.named_genes) == 0


def test_coincidence_is_the_likelihood_ratio_of_the_partial_correlation():
    rng = np.random.default_rng(1)
    kinship, present = rng.random(40), rng.random(40) < 0.5
    retained = 0.4 * kinship + 0.3 * present + rng.normal(0, 0.1, 40)
    precision = np.linalg.inv(np.corrcoef([present, retained, kinship]))
    partial = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    patterns = np.array([present, ~present, np.ones(40, bool)])
    ratios = coincidence(patterns, retained, kinship, np.ones(40))
    np.testing.assert_allclose(ratios, [-19 * np.log(1 - partial**2), 0, 0], atol=1e-6)


def test_losing_both_in_the_distant_genomes_is_no_coincidence():
    kinship = np.repeat([0.9, 0.4], 20)
    assert coincidence(kinship[None] > 0.5, kinship, kinship, np.ones(40)) < 1e-3


@pytest.mark.parametrize(
    ("product", "likeness"),
    [
        ("HTH-type transcriptional repressor PurR", 1),
        ("LexA repressor", 1),
        ("Ferric uptake regulation protein", 1),
        ("response regulator transcription factor", 1),
        ("RNA polymerase sigma factor RpoS", 1),
        ("membrane-bound transcriptional activator (borrowed)", 1),
        ("helix-turn-helix domain-containing protein", POSSIBLE),
        ("regulator for SOS(lexA) regulon", 1),
        ("DNA damage-inducible gene in SOS regulon", 0),
        ("anti-sigma factor", 0),
        ("hybrid sensor histidine kinase/response regulator", 0),
        ("IS5 family transposase and trans-activator", 0),
        ("single-stranded DNA-binding protein", 0),
        ("transcription termination factor Rho", 0),
        ("hypothetical protein", 0),
    ],
)
def test_a_regulator_is_told_by_its_product(product, likeness):
    assert regulator_likeness(np.array([product])) == [likeness]


def test_a_factors_name_leads_to_its_genes(clade):
    names = dict(
        enumerate(["crp", "hns", "flhD", "flhC", "ihfA", "ihfB", "~lexA", "galR_2", "glnG"])
    )
    products = {9: "transcriptional regulator FadR", 10: "putative regulator"}
    genome = annotated(clade.genomes[0], name=names, aliases={8: "x\tntrC"}, product=products)
    expected = {
        "CRP": [0],
        "H-NS": [1],
        "FlhDC": [2, 3],
        "IHF": [4, 5],
        "LexA": [6],
        "GalR": [7],
        "NtrC": [8],
        "FadR": [9],
        "CRP-LexA": [0, 6],
        "regulator": [],
        "": [],
    }
    assert {name: GenesByFactor(genome.genes)(name) for name in expected} == expected


@pytest.mark.parametrize("strength", Strength)
def test_the_manual_has_the_rates_that_reports_state(strength):
    page = (Path(__file__).parents[2] / "docs" / "regulators.md").read_text(encoding="utf-8")
    row = next(line for line in page.splitlines() if line.startswith(f"| {strength} |"))
    assert " | ".join(f"{x.right} of {x.guesses}" for x in rates_of(strength)) in row
