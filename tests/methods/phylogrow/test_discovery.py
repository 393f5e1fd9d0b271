from dataclasses import replace

import numpy as np
import pytest

from regulonscope.core.errors import UserError
from regulonscope.core.threads import using_threads
from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.conservation import profile_of
from regulonscope.methods.phylogrow.decoys import make_decoys
from regulonscope.methods.phylogrow.fitting import fit
from regulonscope.methods.phylogrow.given import read_starts
from regulonscope.methods.phylogrow.panel import scope_of
from regulonscope.methods.phylogrow.settling import among_findings
from regulonscope.methods.phylogrow.survey import of_matrices, of_regulator
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.writing import write_meme
from regulonscope.regulons.results import Kind
from regulonscope.simulate.matrices import random_motif
from regulonscope.simulate.settings import RegulonSettings, Shape
from tests.methods.phylogrow.searches import (
    Answers,
    agreement,
    answers_for,
    described,
    grow,
    side_of,
)
from tests.worlds import World

pytestmark = pytest.mark.whole

FLAT = np.full(4, 0.25)


def findings(answers, selection=None):
    return [motif for motif in described(answers, selection) if motif.finding]


def test_each_planted_regulon_is_one_finding_and_there_is_no_other(world, answers):
    found = findings(answers)
    matches = [[min(agreement(m, r, world)) >= 0.7 for m in found] for r in world.clade.regulons]
    assert len(found) == len(Shape)
    assert (np.sum(matches, axis=1) == 1).all()
    two_boxes = found[np.argmax(matches[-1])].found
    assert two_boxes.motif.split
    assert len(set(two_boxes.sites.gap)) > 1


def test_only_a_finding_takes_sites_from_a_regulator(answers):
    best = next(each for each in answers.survey.regulons if each.is_finding)
    panel = answers.real.panel
    robbed = fit(best.fit.model, panel, scope_of(panel), Claims(panel, [best.fit]).odds)
    loser = replace(best, fit=robbed)
    assert robbed.locus_count < best.fit.locus_count / 2

    beside_box = among_findings([replace(best, kind=Kind.SIGMA_BOX), loser], panel)[1]
    beside_finding = among_findings([best, loser], panel)[1]

    assert beside_box.fit.locus_count >= best.fit.locus_count
    assert beside_finding.fit.locus_count == robbed.locus_count


def test_conservation_alone_makes_no_finding():
    world = World.simulate(genes=300, genomes=6, conserved_stretches=2)
    assert not findings(answers_for(world.promoters, seeds=300))


def test_decoys_keep_composition_and_conservation_but_not_the_letters(world):
    real, decoy = world.promoters, make_decoys(world.promoters, seed=1)
    everything = np.arange(len(real))
    agreeing = [profile_of(side, everything).max(axis=1) for side in (real, decoy)]
    ours, theirs = (side.sequences.letters[: len(agreeing[0])] for side in (real, decoy))
    assert np.corrcoef(*agreeing)[0, 1] > 0.9
    assert agreeing[1].mean() == pytest.approx(agreeing[0].mean(), rel=0.03)
    np.testing.assert_allclose(np.bincount(ours), np.bincount(theirs), rtol=0.01)
    ribosome_site = (real.masked & ~real.repeats)[: len(ours)]
    assert (ours == theirs)[ribosome_site].all()
    assert (ours == theirs)[~ribosome_site].mean() < 0.45


def test_batches_and_threads_change_nothing(world):
    def decoys_motifs(parts):
        with using_threads(parts):
            return grow(side_of(make_decoys(world.promoters, seed=1), parts), 100, parts)

    one, three = decoys_motifs(1), decoys_motifs(3)
    assert len(one.regulons) > 3
    assert [x.found.score for x in one.regulons] == [x.found.score for x in three.regulons]


def test_a_list_tells_enriched_motifs_from_those_that_are_present(world, answers):
    enriched, present = world.clade.regulons[:2]
    leaders = np.unique(present.sites.gene)[:3]
    selection = world.selection([*enriched.targets, *leaders, *range(0, 300, 10)])
    motifs = described(answers, selection)

    def best_for(regulon):
        return max(motifs, key=lambda motif: agreement(motif, regulon, world)[0])

    assert best_for(enriched) is motifs[0]
    assert motifs[0].finding
    assert motifs[0].found.enriched
    assert not best_for(present).found.enriched
    assert all(np.isin(m.found.sites.promoter, selection.promoters).all() for m in motifs)


def test_enrichment_is_judged_against_the_genes_that_were_measured(world, answers):
    targets = np.unique(world.clade.regulons[0].targets)
    selection = world.selection(targets)
    measured = replace(selection.gene_set, background=np.union1d(targets, np.arange(3)))
    assert described(answers, selection)[0].found.enriched
    assert not any(
        m.found.enriched for m in described(answers, replace(selection, gene_set=measured))
    )


def test_a_weak_motif_on_a_findings_sites_is_not_enriched_along_with_it(world, answers):
    selection = world.selection(world.clade.regulons[0].targets)
    usual = findings(answers, selection)
    counts = usual[0].found.motif.counts
    real = next(x for x in answers.survey.regulons if np.array_equal(x.found.motif.counts, counts))
    beside = real.fit.candidates._replace(offset=np.maximum(real.fit.candidates.offset - 12, 0))
    weak = replace(real.found, significant=False, q_value=1.0)
    rider = replace(real, fit=replace(real.fit, candidates=beside), found=weak)
    survey = replace(answers.survey, regulons=(*answers.survey.regulons, rider))
    assert len(findings(replace(answers, survey=survey), selection)) == len(usual)


def test_an_empty_list_has_no_motif(world, answers):
    assert not described(answers, world.selection(np.empty(0, np.int64)))


def test_with_one_genome_a_list_works_by_enrichment():
    world = World.simulate(genes=600, genomes=1, regulons=(RegulonSettings(loci=12, bits=20),))
    [regulon] = world.clade.regulons
    answers = answers_for(world.promoters, seeds=100)
    answers = replace(answers, survey=replace(answers.survey, regulons=()))
    [found] = findings(answers, world.selection(regulon.targets))
    assert min(agreement(found, regulon, world)) >= 0.7
    assert "enrichment alone" in answers.survey.notes[0]


def test_given_matrices_grow_their_own_regulons_or_none(world, tmp_path):
    regulon = world.clade.regulons[2]
    stranger = random_motif(
        RegulonSettings(Shape.ASYMMETRIC), FLAT, "stranger", np.random.default_rng(7)
    )
    flat = Motif(np.ones((12, 4)), name="flat")
    write_meme(tmp_path / "given.meme", [stranger, regulon.motif, flat], FLAT)
    real, starts = world.promoters, read_starts(tmp_path / "given.meme")

    answers = Answers(of_matrices(real, make_decoys(real, seed=1), starts, 0.05), side_of(real))

    [found] = findings(answers)
    assert found.found.motif.name == regulon.motif.name
    assert min(agreement(found, regulon, world)) >= 0.8
    assert "flat" in answers.discovery(world.everything).notes[-1]


def test_a_matrix_too_wide_to_scan_is_refused(tmp_path):
    write_meme(tmp_path / "wide.meme", [Motif(np.ones((101, 4)), name="wide")], FLAT)
    with pytest.raises(UserError, match="wide is wider than the limit"):
        read_starts(tmp_path / "wide.meme")


def test_a_regulators_own_operator_is_the_first_guess_and_no_finding():
    regulons = (RegulonSettings(loci=2, bits=28),)
    world = World.simulate(genomes=6, regulons=regulons, conserved_stretches=0.3, gene_loss=0)
    [regulon] = world.clade.regulons
    survey = of_regulator(world.promoters, regulon.sites.gene[0], "xyzR")
    motifs = described(Answers(survey, side_of(world.promoters)))
    assert agreement(motifs[0], regulon, world)[1] == 1
    assert not any(motif.finding for motif in motifs)
