from dataclasses import asdict, replace

import numpy as np
import pytest

from regulonscope.config.loading import load_config
from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.methods.phyloclus.clustering import run_chain
from regulonscope.methods.phyloclus.discovery import discover, ranked_clusters
from regulonscope.methods.phyloclus.footprinting import Finder
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.pools import PSEUDOSITES, pools_of
from regulonscope.methods.phyloclus.priors import PER_SITE
from regulonscope.methods.phyloclus.profiles import MAX_SITES, profiles_of
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.permutation import permute_orthologs
from regulonscope.regulons.letters import contig_starts, in_reference, site_letters
from regulonscope.simulate.settings import RegulonSettings, Shape
from tests.methods.phyloclus.twins import log_m
from tests.worlds import World

pytestmark = pytest.mark.whole

SHAPES = (Shape.PALINDROME, Shape.ASYMMETRIC, Shape.TWO_BOXES)
QUICK = {"widths": [12, 20], "block_widths": [8], "top": 1, "chains": 2, "sweeps": 4}


@pytest.fixture(scope="module")
def world():
    return World.simulate(regulons=tuple(RegulonSettings(s, loci=10, bits=26) for s in SHAPES))


@pytest.fixture(scope="module")
def found(world):
    gaps = np.flatnonzero(world.clade.regulons[2].motif.gap_shares)
    return find(world.promoters, min_gap=gaps[0], max_gap=gaps[-1])


def find(promoters, chosen=None, **settings):
    chosen = np.arange(len(promoters)) if chosen is None else chosen
    finders = (
        Finder(promoters, PhyloclusSettings(**QUICK, **settings), two) for two in (False, True)
    )
    return GeneMotifs.join([finder.find(chosen, seed=1) for finder in finders])


def search(world, found, **settings):
    selection, settings = world.everything, PhyloclusSettings(**QUICK, **settings)
    pools = pools_of(selection, found, world.promoters, settings)
    clusters = ranked_clusters(pools, [run_chain(pools, 1, chain) for chain in range(2)])
    return discover(selection, found, clusters, settings), clusters


def motif_of(regulon, motifs, world):
    best = max(motifs, key=lambda motif: world.hits(motif, regulon).sum())
    assert world.hits(best, regulon).sum() >= 6
    assert world.hits(best, regulon).mean() >= 0.8
    return best


@pytest.mark.parametrize("cluster_width", [None, 14])
def test_planted_regulons_are_found_and_significant(world, found, cluster_width):
    discovery, _ = search(world, found, cluster_width=cluster_width)
    for regulon in world.clade.regulons[:2]:
        motif = motif_of(regulon, discovery.motifs, world)
        assert motif.significant
        assert motif.motif.width == pytest.approx(
            cluster_width or regulon.motif.width, abs=4 * (not cluster_width)
        )
    assert "chains agree" in discovery.notes[-1]


def test_joint_clustering_recovers_each_sites_gap(world, found):
    regulon = world.clade.regulons[2]
    discovery, _ = search(world, found, two_blocks="joint")
    best = motif_of(regulon, [m for m in discovery.motifs if m.motif.split], world)
    sites, true = in_reference(best.sites), regulon.sites.take(regulon.sites.genome == 0)
    start = contig_starts(sites, best.motif, world.promoters)
    nearest = np.abs(start[:, None] - true.start).argmin(axis=1)
    excess = (sites.gap - (true.end - true.start)[nearest])[world.hits(best, regulon)]
    assert len(set(true.end - true.start)) > 1
    assert np.unique(excess, return_counts=True)[1].max() >= 0.8 * len(excess)


@pytest.mark.parametrize("two_blocks", ["independent", "joint"])
def test_the_reported_sites_are_those_that_were_clustered(world, found, two_blocks):
    """The Bayes factor, worked out again from the letters at the sites' coordinates."""
    promoters = world.promoters
    settings = {"two_blocks": two_blocks, "weighted": False, "min_probability": 0}
    pseudocounts = PSEUDOSITES * promoters.base_frequencies[0]
    visible = replace(promoters, sequences=promoters.visible)
    checked = 0
    for cluster in search(world, found, **settings)[1]:
        if len(cluster.sites) == len(cluster.members.sites):
            counts = site_letters(cluster.sites, cluster.motif, visible)[..., None] == np.arange(4)
            members = [
                counts[cluster.sites.promoter == p].sum(axis=0) for p in set(cluster.sites.promoter)
            ]
            expected = log_m(sum(members), pseudocounts) - log_m(
                np.concatenate(members), pseudocounts
            )
            assert cluster.log_bayes_factor == pytest.approx(expected)
            checked += bool(cluster.motif.split) == (two_blocks == "joint")
    assert checked >= 1


def test_members_under_the_cut_off_build_no_motif_and_a_locus_counts_once(world, found):
    _, clusters = search(world, found, min_probability=0.999)
    assert any(not cluster.kept.all() for cluster in clusters)
    for cluster in clusters:
        promoter = cluster.members.summaries.promoter
        assert set(cluster.sites.promoter) == set(promoter[cluster.probability >= 0.999])
        assert len(set(world.promoters.locus[promoter])) == len(promoter)


def test_a_motif_counts_as_few_sites_however_many_genomes_hold_it(world, found):
    one = found.with_blocks(1).take(np.array([0]))
    sites = one.sites.take(np.zeros(1000, int))
    crowded = GeneMotifs(replace(one.summaries, site_count=np.array([1000])), sites)
    depth = profiles_of(crowded, world.promoters, weighted=True).counts.sum(axis=-1).max()
    assert MAX_SITES <= depth / PER_SITE <= MAX_SITES + 0.5


def test_masking_keeps_the_motifs_of_a_gene_apart(world, found):
    motifs = found.with_blocks(1)
    sites, widths = motifs.sites, motifs.summaries.width[motifs.owners]
    bases = [
        (promoter, genome, offset + column)
        for promoter, genome, offset, width in zip(
            sites.promoter, sites.genome, sites.offset, widths, strict=True
        )
        for column in range(width)
    ]
    assert np.bincount(motifs.summaries.promoter).max() > 1
    assert len(set(bases)) == len(bases)
    assert motifs.summaries.score.min() > 0


def test_independent_blocks_hold_the_letters_of_their_motif(world, found):
    pairs = found.with_blocks(2)
    pair = pairs.take(pairs.owners[[np.argmin(pairs.sites.strand)]])
    blocks = pair.as_single_blocks()

    def letters(motifs):
        shape = Motif(np.zeros((motifs.summaries.width[0], 4)), motifs.summaries.split[0])
        return site_letters(motifs.sites, shape, world.promoters)

    halves = [letters(blocks.take(np.array([row]))) for row in range(2)]
    np.testing.assert_array_equal(np.hstack(halves), letters(pair))


def test_batches_do_not_matter(world):
    chosen = np.arange(9)
    parts = GeneMotifs.join([find(world.promoters, chosen[batch::3]) for batch in (2, 0, 1)])
    assert len(parts) > 5
    np.testing.assert_equal(asdict(parts), asdict(find(world.promoters, chosen)))


def test_permuted_orthologs_yield_under_a_quarter_of_the_motifs(world, found):
    assert len(find(permute_orthologs(world.promoters, seed=1))) < len(found) / 4


def test_a_clade_without_regulons_has_no_significant_motif():
    world = World.simulate(genes=100)
    found = find(world.promoters)
    assert len(found) > 50
    assert not any(motif.significant for motif in search(world, found)[0].motifs)


def test_a_lone_genome_yields_nothing_and_says_why():
    world = World.simulate(genomes=1, genes=30)
    discovery, _ = search(world, find(world.promoters), two_blocks="joint")
    assert (discovery.motifs, len(discovery.footprints)) == ((), 0)
    assert "Add genomes" in discovery.notes[0]


def test_the_papers_config_is_valid(tmp_path):
    example = WORKFLOW_ROOT / "config" / "examples" / "jensen2005.yaml"
    config = load_config([example], {}, tmp_path, example)
    assert config.reference in config.genomes
    assert (config.phyloclus.weighted, config.phyloclus.cluster_width) == (False, 12)
