from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np
import pytest

from regulonscope.core.arrays import NONE
from regulonscope.motifs.discovery import FoundMotif, Sites
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.results import Described, Kind, Result
from regulonscope.regulons.validation.coexpression import CoexpressionTest, median_correlations
from regulonscope.regulons.validation.coverage import Coverage
from regulonscope.regulons.validation.enrichment import EnrichmentTest
from regulonscope.regulons.validation.evidence import Evidence
from regulonscope.regulons.validation.expression import Expression
from regulonscope.regulons.validation.groups import Groups
from regulonscope.regulons.validation.units import Units
from regulonscope.regulons.validation.validating import Validator

COVERAGE = Coverage("table", 0, ())


@pytest.fixture(scope="module")
def units(world):
    return Units(world.promoters)


@pytest.fixture(scope="module")
def apart(units):
    """One promoter of each unit."""
    return units.one_each(np.arange(len(units.gene)))


def groups_of(**genes):
    group = np.repeat(np.arange(len(genes)), [len(each) for each in genes.values()])
    return Groups(np.array(list(genes)), group, np.concatenate(list(genes.values())), COVERAGE)


def noise(world, together=()):
    """Expression in which only the genes of `together` follow one pattern."""
    rng = np.random.default_rng(1)
    values = rng.normal(size=(len(world.promoters.operons), 12))
    values[list(together)] = 0.2 * values[list(together)] + rng.normal(size=12)
    return Expression(np.arange(len(values)), values, COVERAGE)


def result_of(selection, *clusters):
    motif, described = Motif(np.ones((8, 4))), []
    for rank, promoter in enumerate(clusters):
        zeros = np.zeros(len(promoter), np.int64)
        sites = Sites(promoter, zeros, zeros, zeros + 1, zeros, zeros + np.nan)
        found, finding = FoundMotif(motif, sites, 1.0, True), rank == 0
        described.append(
            Described(f"m{rank}", found, sites, motif, Kind.REGULATOR, finding, 0, "", 0, False)
        )
    return Result(selection, tuple(described), None, ())


def test_promoters_of_one_locus_or_operon_are_one_unit(world, units):
    promoters = world.promoters
    for key in (promoters.locus, promoters.operons.leader[units.gene]):
        first, second = np.nonzero(key[:, None] == key)
        assert (units.unit[first] == units.unit[second]).all()
    assert len(promoters) / 2 < len(units) < len(promoters)
    shuffles = units.shuffles(np.arange(len(promoters)), 30, np.random.default_rng(1))
    assert (np.sort(units.unit[shuffles]) == np.arange(len(units))).all()
    assert set(shuffles.ravel()) == set(range(len(promoters)))


def test_enrichment_is_the_hypergeometric_tail_times_the_groups_tested(units, apart):
    gene = units.gene[apart]
    groups = groups_of(wide=gene[2:40], narrow=gene[[0, 1, 2, 50]], lone=gene[:1], far=gene[60:63])
    test = EnrichmentTest(groups, units, np.arange(len(units.gene)))
    found = test(np.array([apart[:5], apart[[0, 41, 42, 43, 60]]]))
    tail = sum(comb(4, k) * comb(len(units) - 4, 5 - k) for k in (3, 4)) / comb(len(units), 5)
    assert found.name.tolist() == ["narrow", ""]
    assert (found.shared[0], found.size[0]) == (3, 4)
    np.testing.assert_allclose(found.p_value, [3 * tail, 1])


def test_s_and_t_follow_their_formulas_despite_empty_cells(world, units, apart):
    expression = noise(world)
    values, gene = expression.values, units.gene[apart]
    values[np.random.default_rng(2).random(values.shape) < 0.15] = np.nan
    values[gene[1:5], 0] = np.nan
    measured = np.setdiff1d(expression.genes, gene[[5, 7, 8, 9, 10, 11]])
    test = CoexpressionTest(
        Expression(measured, values[measured], COVERAGE),
        units,
        np.arange(len(units.gene)),
        np.random.default_rng(1),
    )
    _, found = test(apart[:12].reshape(2, 6), np.array([3, 6]))

    own = np.ma.masked_invalid(values[gene[:5]])
    shared = (
        (a[both], b[both]) for a, b in combinations(own, 2) if (both := ~(a.mask | b.mask)).any()
    )
    assert found.s[0] == pytest.approx(np.median([abs(np.corrcoef(*x)[0, 1]) for x in shared]))
    usable = own.count(axis=0) > 1
    total = np.nanvar(values[measured][:, usable], axis=0, ddof=1).sum()
    assert found.t[0] == pytest.approx(own[:, usable].var(axis=0, ddof=1).sum() / total)
    assert found.genes.tolist() == [5, 1]
    assert np.isnan([found.s[1], found.t[1], found.s_p_value[1], found.t_p_value[1]]).all()


@pytest.mark.parametrize("decimals", [1, 7], ids=["ties", "no ties"])
def test_the_median_of_each_size_is_numpys(decimals):
    rng = np.random.default_rng(1)
    correlations = (1.001 * rng.random((60, 60))).round(decimals).astype(np.float32)
    correlations[rng.random((60, 60)) < 0.1] = np.nan
    clusters = np.array([rng.permutation(np.r_[:60, [NONE] * 5]) for _ in range(20)])
    sizes = np.array([5, 6, 7, 30, 65])

    def median(members):
        members = members[members != NONE]
        pairs = correlations[np.ix_(members, members)][np.tril_indices(len(members), -1)]
        return np.nanmedian(pairs.astype(np.float64))

    expected = [[median(members[:size]) for members in clusters] for size in sizes]
    assert median_correlations(correlations, clusters, sizes).tolist() == expected


def test_p_values_of_random_clusters_are_uniform(world, units, apart):
    test = CoexpressionTest(
        noise(world), units, np.arange(len(units.gene)), np.random.default_rng(1)
    )
    shuffles = units.shuffles(np.arange(len(units.gene)), 2000, np.random.default_rng(2))
    (found,) = test(shuffles, np.array([4]))
    for p_values in (found.s_p_value, found.t_p_value):
        np.testing.assert_allclose(np.quantile(p_values, [0.05, 0.5]), [0.05, 0.5], atol=0.03)


def test_a_cluster_that_beats_all_random_ones_counts_itself_among_them(world, units, apart):
    expression = noise(world, together=units.gene[apart[:6]])
    test = CoexpressionTest(expression, units, np.arange(len(units.gene)), np.random.default_rng(1))
    (found,) = test(apart[None, :6], np.array([6]))
    assert found.s_p_value == found.t_p_value == 1 / 1000


def test_a_true_regulon_stands_out_from_random_clusters(world, units, apart):
    true = units.gene[apart[:6]]
    evidence = Evidence(None, groups_of(Fur=true), noise(world, together=true))
    result = result_of(world.everything, apart[:6], apart[10:16], apart[20:21])
    validation = Validator(evidence, world.promoters, seed=1).validate(result)

    significant = [[each.measure for each in motif.significant] for motif in validation.motifs]
    assert significant == [["regulator", "S", "T"], [], []]
    shares = {(share.motifs, share.significant_on): share for share in validation.shares}
    assert (shares["findings", "several"].share, shares["all", "several"].share) == (1, 0.5)
    assert shares["all", "S"].random_share == pytest.approx(0.05, abs=0.03)
    assert shares["all", "several"].random_share < 0.03


def test_divergent_genes_alone_are_not_evidence(world, units):
    pair = np.flatnonzero(units.unit == np.bincount(units.unit).argmax())
    evidence = Evidence(groups_of(pair=units.gene[pair]), None, noise(world, units.gene[pair]))
    validation = Validator(evidence, world.promoters, 1).validate(result_of(world.everything, pair))
    assert len(pair) > 1
    assert (validation.motifs[0].units, validation.motifs[0].measures, validation.shares) == (
        1,
        (),
        (),
    )


def test_a_list_that_is_coexpressed_as_a_whole_raises_the_random_share(world, units, apart):
    listed = units.gene[apart[:20]]
    result = result_of(world.selection(listed), apart[:5])
    evidence = Evidence(expression=noise(world, together=listed))
    shares = Validator(evidence, world.promoters, seed=1).validate(result).shares
    assert all(share.share == 1 and share.random_share > 0.9 for share in shares)


def test_what_all_tested_genes_share_is_no_evidence_for_a_motif(world, units, apart):
    tested = np.sort(units.gene[apart[:30]])
    evidence = Evidence(groups_of(expressed=tested), None, noise(world, together=tested))
    listed = world.selection(tested[:10])
    measured = replace(listed, gene_set=replace(listed.gene_set, background=tested))
    results = [result_of(selection, apart[:5]) for selection in (listed, measured)]
    items = map(Validator(evidence, world.promoters, seed=1).validate, results)
    in_genome, in_tested = ([x.p_value for x in each.motifs[0].measures] for each in items)
    assert max(in_genome) < 0.01 < min(in_tested)
    assert in_tested[0] == 1


def test_an_empty_set_has_nothing_to_validate(world):
    result = result_of(world.selection(np.empty(0, np.int64)))
    validation = Validator(Evidence(expression=noise(world)), world.promoters, 1).validate(result)
    assert (validation.motifs, validation.shares) == ((), ())
