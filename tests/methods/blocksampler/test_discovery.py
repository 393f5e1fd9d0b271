from pathlib import Path

import numpy as np
import pytest

from regulonscope.config.loading import load_config
from regulonscope.core.storage import save
from regulonscope.genomes.sources import find_reference, find_sources
from regulonscope.motifs.comparison import closest_known
from regulonscope.regulons.letters import contig_starts, in_reference, regions_of
from regulonscope.simulate.settings import RegulonSettings
from tests.methods.blocksampler.worlds import World

pytestmark = pytest.mark.whole

EXAMPLE = Path(__file__).parents[3] / "config" / "examples" / "monsieurs2006.yaml"


@pytest.fixture(scope="module")
def discovery(world):
    return world.search(world.everything)


@pytest.fixture(scope="module")
def paper_config():
    return load_config([EXAMPLE], {}, run_folder=EXAMPLE.parent, example=EXAMPLE)


def significant(discovery):
    return [found for found in discovery.motifs if found.significant]


def test_each_planted_motif_is_found_once_and_nothing_else(world, discovery):
    planted = {regulon.motif.name: regulon for regulon in world.clade.regulons}
    names = []
    for found in significant(discovery):
        match = closest_known(found.motif, [regulon.motif for regulon in planted.values()])
        hits = world.hits(found, planted[match.name])
        assert match.same
        assert hits.sum() >= 5
        assert hits.mean() >= 0.8
        names.append(match.name)
    assert sorted(names) == sorted(planted)


def test_the_orthologs_sites_are_true_ones(world, discovery):
    for found in significant(discovery):
        middles = contig_starts(found.sites, found.motif, world.promoters) + found.motif.width // 2
        true = np.zeros(len(middles), bool)
        for sites in (regulon.sites for regulon in world.clade.regulons):
            inside = (sites.start <= middles[:, None]) & (middles[:, None] < sites.end)
            true |= (inside & (sites.genome == found.sites.genome[:, None])).any(axis=1)
        assert len(true) > 3 * len(in_reference(found.sites))
        assert true.mean() > 0.8


def test_motifs_come_best_first_with_one_whole_site_a_locus(world, discovery):
    scores = [found.score for found in discovery.motifs]
    assert scores == sorted(scores, reverse=True)
    for found in discovery.motifs:
        loci = world.promoters.locus[in_reference(found.sites).promoter]
        lengths = world.promoters.sequences.lengths[regions_of(found.sites, world.promoters)]
        assert len(set(loci)) == len(loci) >= 3
        assert (found.sites.offset >= 0).all()
        assert (found.sites.offset + found.motif.width <= lengths).all()


@pytest.mark.parametrize("gc", [0.35, 0.68])
def test_conservation_alone_makes_no_significant_motif(gc):
    world = World.simulate(genes=60, gc=gc)
    discovery = world.search(world.everything)
    assert len(discovery.footprints) > 30
    assert significant(discovery) == []


def test_a_list_s_answer_does_not_depend_on_the_other_searches(world, tmp_path):
    genes = [*world.clade.regulons[0].targets, *range(0, 100, 12)]
    ours, other = world.selection(genes), world.selection(genes[3:])
    alone = world.search(ours)
    save(alone, tmp_path / "alone")
    save(world.search(ours, other, world.selection(range(50))), tmp_path / "together")
    assert significant(alone)
    assert (tmp_path / "alone").read_bytes() == (tmp_path / "together").read_bytes()


def test_the_paper_s_settings_delineate_a_strong_motif(paper_config):
    world = World.simulate(genes=60, regulons=(RegulonSettings(loci=8, bits=28),))
    best = world.search(
        world.everything, **paper_config.blocksampler.model_dump(exclude={"runs"})
    ).motifs[0]
    hits = world.hits(best, world.clade.regulons[0])
    assert best.significant
    assert hits.sum() >= 3
    assert hits.mean() >= 0.75


def test_the_paper_s_sample_sheet_holds_its_19_records(paper_config):
    sources = find_sources(paper_config.genomes)
    assert len({accession for source in sources for accession in source.accessions}) == 19
    assert "NC_003197.2" in find_reference(sources, paper_config.reference).accessions


@pytest.mark.parametrize("refine", [True, False])
@pytest.mark.parametrize(("genomes", "genes"), [(1, range(40)), (4, [0])])
def test_a_search_that_can_find_nothing_says_why(genomes, genes, refine):
    world = World.simulate(genes=40, genomes=genomes)
    discovery = world.search(world.selection(genes), refine=refine)
    assert discovery.motifs == ()
    assert discovery.notes[0].startswith("No motif could be found")
