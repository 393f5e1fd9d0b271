import csv
from dataclasses import replace

import numpy as np
import pytest

from regulonscope.core.arrays import NONE
from regulonscope.core.dna import decode, reverse_complement
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.promoters.selection import select
from regulonscope.regulons import atlas as atlas_module
from regulonscope.regulons import following
from regulonscope.regulons.followed import State
from regulonscope.regulons.letters import by_region
from regulonscope.regulons.own_screens import best_of_overlapping
from regulonscope.regulons.places import places_of
from regulonscope.regulons.regulon_files import write_regulon_files
from regulonscope.regulons.screen_files import write_screen_files
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings
from tests.regulons.panels import WORD, Panel
from tests.regulons.planting import lone_promoters, plant

EVERYWHERE = range(4)


@pytest.fixture(scope="module")
def clade():
    return simulate_clade(CladeSettings(genomes=4, genes=200, gene_loss=0), seed=1)


@pytest.fixture(scope="module")
def full(clade):
    return Panel.of(clade.genomes, clade.orthologs)


def table(path):
    with path.open() as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def states_of(followed):
    across = followed.across
    return dict(zip(across.group.tolist(), across.states.tolist(), strict=True))


def test_genes_that_the_reference_lacks_fall_into_their_true_groups(clade):
    unpaired = np.flatnonzero(clade.genomes[0].proteins.lengths > 100)[::5]
    orthologs = clade.orthologs.copy()
    orthologs[unpaired, 1:] = NONE
    pangenome = Panel.of(clade.genomes, orthologs).pangenome

    found = pangenome.members[len(orthologs) :]
    true = clade.orthologs[unpaired, 1:] + pangenome.first_gene[1:-1]
    assert (found[:, 0] == NONE).all()
    assert sorted(found[:, 1:].tolist()) == sorted(true.tolist())
    assert pangenome.groups.id[len(orthologs)].startswith("sim002:")


def test_each_state_is_told_apart_and_a_site_serves_the_rest_of_its_operon(clade, full):
    lone = lone_promoters(full.promoters)
    genes = full.promoters.regions.gene
    operon_sizes = np.array([len(full.promoters.operons.from_gene(genes[p])) for p in lone])
    tested, built = lone[operon_sizes > 1][0], lone[operon_sizes == 1][:6]
    leader, second, *_ = full.promoters.operons.from_gene(genes[tested])
    orthologs = clade.orthologs.copy()
    orthologs[genes[built[0]], 3] = NONE
    panel = Panel.of(clade.genomes, orthologs)
    promoters, found = plant(panel.promoters, built, WORD, genomes=range(3))
    promoters = plant(promoters, [tested], WORD, genomes=[0, 1])[0]
    cut_off = np.arange(len(promoters.regions)) == promoters.members[tested, 3]
    promoters = replace(promoters, regions=replace(promoters.regions, cut_off=cut_off))

    states = states_of(panel.follow(promoters, found)[1])

    assert states[genes[built[0]]] == [State.SITE] * 3 + [State.ABSENT]
    assert states[leader] == [State.SITE, State.SITE, State.NO_SITE, State.CUT_OFF]
    assert states[second] == states[leader]


def test_an_rna_gene_is_not_called_absent_as_its_orthologs_were_never_sought(full):
    built = lone_promoters(full.promoters)[:6]
    gene, pangenome = full.promoters.regions.gene[built[0]], full.pangenome
    members, compared = pangenome.members.copy(), pangenome.groups.compared.copy()
    members[gene, 1:], compared[gene] = NONE, False
    groups = replace(pangenome.groups, compared=compared)
    panel = replace(full, pangenome=replace(pangenome, members=members, groups=groups))
    followed = panel.follow(*plant(full.promoters, built, WORD))[1]
    assert states_of(followed)[gene] == [State.SITE] + [State.NOT_COMPARED] * 3


def test_a_site_before_a_gene_that_the_reference_lacks_is_written_with_its_place(
    clade, full, tmp_path
):
    *built, lost = lone_promoters(full.promoters)[:7]
    orthologs = clade.orthologs.copy()
    orthologs[full.promoters.regions.gene[lost], 1:] = NONE
    panel = Panel.of(clade.genomes, orthologs)
    promoters, found = plant(panel.promoters, built, WORD, genomes=EVERYWHERE)
    regions = full.promoters.members[lost, 1:3]
    planted = plant(by_region(promoters), regions, WORD, strands=-1)[0]
    promoters = replace(promoters, sequences=planted.sequences)

    result, followed, atlas = panel.follow(promoters, found)
    write_screen_files(tmp_path, [followed], result.selection, atlas, panel.reference.genes)
    write_regulon_files(tmp_path, [followed], panel.pangenome)

    own = [row for row in table(tmp_path / "sites.tsv") if row["step"] == "own screen"]
    assert [(row["genome"], row["reference_gene"], row["sequence"]) for row in own] == [
        ("sim002", "", WORD),
        ("sim003", "", WORD),
    ]
    for row, region in zip(own, regions, strict=True):
        place = promoters.regions.take([region])
        letters = promoters.sequences[region]
        letters = letters if place.strand[0] > 0 else reverse_complement(letters)
        site = letters[int(row["start"]) - 1 - place.start[0] : int(row["end"]) - place.start[0]]
        assert decode(site if row["strand"] == "+" else reverse_complement(site)) == WORD
    [row] = [row for row in table(tmp_path / "regulons.tsv") if row["group"] == own[0]["group"]]
    assert list(row.values())[-6:] == ["2", "3", "gene absent", "site", "site", "no site"]


def test_a_relatives_q_value_is_among_the_windows_on_both_strands_of_its_own_promoters(full):
    *built, theirs = lone_promoters(full.promoters)[:7]
    promoters, found = plant(full.promoters, built, WORD, genomes=[0, 1])
    promoters = plant(promoters, [theirs], WORD, genomes=[2])[0]
    own = full.follow(promoters, found)[1].own_sites

    regions = np.flatnonzero(promoters.regions.genome == 2)
    text = "N".join(decode(promoters.unrepeated[region]) for region in regions)
    windows = sum(max(0, len(stretch) - len(WORD) + 1) for stretch in text.split("N"))
    assert own.sites.promoter.tolist() == [promoters.members[theirs, 2]]
    assert own.scores.q_value[0] / own.scores.p_value[0] == pytest.approx(2 * windows)


def test_a_position_counts_from_the_genes_first_base_and_skips_zero(full):
    promoters, chosen = full.promoters, lone_promoters(full.promoters)[0]
    found = plant(promoters, [chosen] * 3, WORD)[1]
    offsets = promoters.regions.gene_offset[chosen] + np.array([-30, -1, 0])
    places = places_of(replace(found.sites, offset=offsets), found.motif, promoters)
    assert places.position.tolist() == [-30, -1, 1]


def test_a_large_panel_keeps_a_lone_site_only_if_it_is_the_references(full, monkeypatch):
    *built, ours, theirs = lone_promoters(full.promoters)[:8]
    promoters, found = plant(full.promoters, built, WORD, genomes=EVERYWHERE)
    promoters = plant(plant(promoters, [ours], WORD)[0], [theirs], WORD, genomes=[2])[0]
    ours, theirs = promoters.regions.gene[[ours, theirs]]
    assert {ours, theirs} <= states_of(full.follow(promoters, found)[1]).keys()
    monkeypatch.setattr(atlas_module, "GENOMES_PER_SITE", 3)
    assert {ours, theirs} & states_of(full.follow(promoters, found)[1]).keys() == {ours}


@pytest.mark.parametrize(
    ("significant", "enriched", "large_panel", "beyond_list"),
    [
        (True, True, True, True),
        (True, False, False, True),
        (True, False, True, False),
        (False, False, False, False),
    ],
)
def test_relatives_sites_outside_a_list_are_kept_only_where_they_matter(
    full, monkeypatch, significant, enriched, large_panel, beyond_list
):
    built = lone_promoters(full.promoters)[:6]
    promoters, found = plant(full.promoters, built, WORD, genomes=EVERYWHERE)
    found = replace(found, significant=significant, enriched=enriched, enrichment_p_value=0.1)
    selection = select(GeneSet("a", "a", promoters.regions.gene[built[:3]], ()), promoters)
    monkeypatch.setattr(following, "GENOMES_PER_SITE", 3 if large_panel else 25)

    screen = full.follow(promoters, found, selection=selection)[1].screen

    in_relatives = set(screen.sites.promoter[screen.sites.genome > 0])
    assert in_relatives == set(built if beyond_list else built[:3])
    assert set(screen.targets.promoter) >= set(built)
    assert (screen.sites.promoter[screen.targets.site] == screen.targets.promoter).all()
    assert (screen.sites.genome[screen.targets.site] == 0).all()


def test_of_overlapping_sites_the_best_is_kept():
    positions, scores = np.array([50, 3, 0, 54, 20]), np.array([1.0, 2, 3, 4, 0])
    assert best_of_overlapping(positions, scores, reach=4).tolist() == [0, 0, 1, 1, 1]
