from dataclasses import replace

import numpy as np
import pytest

from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.dna import decode, encode
from regulonscope.motifs.discovery import Discovery
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.selection import select_genome
from regulonscope.regulons.describing import describe
from regulonscope.regulons.letters import at_every_promoter, contig_starts, site_texts
from regulonscope.regulons.results import Tier
from regulonscope.regulons.scoring import Scorer
from regulonscope.regulons.screening import Screener
from tests.regulons.planting import lone_promoters, plant
from tests.worlds import World

WORD = "TTATCCACAGGCTAGA"
WEAKER = "TTATCCACAGGCTAGT"


@pytest.fixture(scope="module")
def promoters():
    return World.simulate(genes=300, genomes=5, gene_loss=0, divergence=1.5).promoters


def screen(promoters, found, **settings):
    discovery = Discovery("genome", (found,), footprints=None)
    [motif] = describe(discovery, select_genome(promoters), promoters, known=[]).motifs
    return Screener(promoters, ScreeningSettings(**settings)).screen(motif)


def test_screening_adds_the_sites_that_discovery_missed_and_sorts_them_into_tiers(promoters):
    *built, conserved, lonely, orphan, cut_off = lone_promoters(promoters)[:10]
    promoters, found = plant(promoters, built, WORD, genomes=range(5))
    promoters = plant(promoters, [conserved], WORD, strands=-1, genomes=range(5))[0]
    promoters = plant(promoters, [lonely, orphan, cut_off], WORD)[0]
    members, weights = promoters.members.copy(), promoters.weights.copy()
    members[orphan, 1:], weights[orphan] = -1, [1, 0, 0, 0, 0]
    hidden = np.isin(np.arange(len(promoters.regions)), members[cut_off, 1:])
    regions = replace(promoters.regions, cut_off=hidden)
    promoters = replace(promoters, members=members, weights=weights, regions=regions)

    result = screen(promoters, found)

    assert dict(zip(result.targets.promoter, result.targets.tier, strict=True)) == {
        **dict.fromkeys([*built, conserved], Tier.CONSERVED),
        lonely: Tier.REFERENCE_ONLY,
        orphan: Tier.NO_ORTHOLOGS,
        cut_off: Tier.NO_ORTHOLOGS,
    }
    best = result.targets.site
    assert set(site_texts(result.sites.take(best), found.motif, promoters)) == {WORD}
    assert (result.scores.discovered[best] == np.isin(result.targets.promoter, built)).all()
    np.testing.assert_allclose(result.scores.locator[best], 1)
    assert (result.scores.q_value[best] < 1e-3).all()


def test_a_q_value_counts_both_strands_of_every_window_that_fits(promoters):
    promoters, found = plant(promoters, lone_promoters(promoters)[:6], WORD)
    pieces = (x for n in range(len(promoters)) for x in decode(promoters.unrepeated[n]).split("N"))
    windows = sum(max(len(piece) - len(WORD) + 1, 0) for piece in pieces)

    result = screen(promoters, found)

    built = result.scores.take(result.scores.discovered)
    row = built.p_value.argmax()
    assert built.q_value[row] == pytest.approx(built.p_value[row] * 2 * windows / 6, abs=0)


def test_the_score_runs_from_the_worst_site_to_the_best(promoters):
    scorer = Scorer(
        Motif(9 * np.eye(4)[encode("ACGT")]), np.full_like(promoters.transitions[0], 0.25)
    )
    sites = np.array([encode(word) for word in ("ACGT", "ACGA", "TTGA", "CATA")])
    np.testing.assert_allclose(scorer.locator(sites), [1, 0.75, 0.25, 0], atol=1e-12)


def test_the_papers_cutoff_admits_no_site_weaker_than_those_that_built_the_motif(promoters):
    *built, other = lone_promoters(promoters)[:7]
    promoters, found = plant(promoters, built, WORD)
    promoters = plant(promoters, [other], WEAKER)[0]
    assert other in screen(promoters, found).targets.promoter
    assert other not in screen(promoters, found, min_score="weakest_site").targets.promoter


def test_a_site_between_divergent_genes_is_one_stretch_under_both(promoters):
    shared = np.bincount(promoters.locus)[promoters.locus] == 2
    chosen = np.flatnonzero(shared & (promoters.sequences.lengths[: len(promoters)] > 150))[:1]
    found = plant(promoters, chosen, WORD)[1]

    copies, rows = at_every_promoter(found.sites, found.motif, promoters)

    assert rows.tolist() == [0, 0]
    assert sorted(copies.strand) == [-1, 1]
    assert len(set(contig_starts(copies, found.motif, promoters))) == 1
    assert len(set(site_texts(copies, found.motif, promoters))) == 1


def test_a_shared_site_goes_to_the_gene_whose_orthologs_keep_it(promoters):
    shared = np.bincount(promoters.locus)[promoters.locus] == 2
    first = np.flatnonzero(shared & (promoters.sequences.lengths[: len(promoters)] > 150))[0]
    promoters, found = plant(
        promoters, [first, *lone_promoters(promoters)[:5]], WORD, genomes=range(5)
    )
    [twin] = set(np.flatnonzero(promoters.locus == promoters.locus[first])) - {first}

    result = screen(promoters, found)

    assert twin in result.sites.promoter
    assert first in result.targets.promoter
    assert twin not in result.targets.promoter
