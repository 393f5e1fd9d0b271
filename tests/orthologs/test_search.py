from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import reverse_complement
from regulonscope.genomes.genome import Genes, Genome
from regulonscope.orthologs import scoring
from regulonscope.orthologs.scoring import AMINO_ACIDS
from regulonscope.orthologs.search import find_orthologs
from regulonscope.orthologs.table import write_orthologs

ACIDS = np.frombuffer(AMINO_ACIDS.encode(), np.uint8)
SLOT = 1000  # bases per gene


def protein(family, changed=0.0, length=150):
    letters = np.random.default_rng(family).choice(ACIDS, length)
    rng = np.random.default_rng([family, 1])
    return np.where(rng.random(length) < changed, rng.choice(ACIDS, length), letters)


def genome_of(name, *contigs):
    """Circular contigs, each given as a list of proteins. Gene IDs count through all of them."""
    proteins = [each for contig in contigs for each in contig]
    contig = np.repeat(np.arange(len(contigs)), list(map(len, contigs)))
    start = SLOT * np.concatenate([np.arange(len(each)) for each in contigs]) + 400
    blank, ones = np.full(len(start), ""), np.ones(len(start), np.int64)
    ids = np.array([f"{name}{number}" for number in range(len(start))])
    rng = np.random.default_rng(len(start))
    bases = [rng.integers(4, size=SLOT * len(each), dtype=np.uint8) for each in contigs]
    return Genome(
        name,
        np.arange(len(contigs)).astype(str),
        np.ones(len(contigs), bool),
        Sequences.join(bases),
        Genes(ids, blank, blank, blank, 0 * ones, contig, start, start + 450, ones),
        Sequences.join(proteins),
    )


def pairs(reference, other, **options):
    found = find_orthologs(reference, other, **options)
    return dict(zip(reference.genes.id[found.gene], other.genes.id[found.ortholog], strict=True))


def test_the_closer_paralog_wins_and_a_one_way_hit_is_no_ortholog():
    reference = genome_of("a", [protein(1), protein(2), protein(2, 0.3), protein(3)])
    other = genome_of("b", [protein(1, 0.4), protein(1, 0.2), protein(2, 0.1), protein(4)])
    assert pairs(reference, other) == {"a0": "b1", "a1": "b2"}


def test_gaps_count_towards_the_best_hit():
    whole = protein(1, length=300)
    with_gaps = np.delete(whole, [60, 61, 120, 180, 181, 240])
    reference, other = genome_of("a", [whole]), genome_of("b", [whole[:100], with_gaps])
    assert pairs(reference, other) == {"a0": "b1"}


def test_the_cut_off_applies():
    reference, other = genome_of("a", [protein(1)]), genome_of("b", [protein(1, 0.4)])
    (evalue,) = find_orthologs(reference, other).evalue
    assert pairs(reference, other, max_evalue=evalue * 2) == {"a0": "b0"}
    assert pairs(reference, other, max_evalue=evalue / 2) == {}


def test_the_evalue_is_that_of_the_search_among_more_proteins():
    one, many = [protein(1)], [protein(1, 0.4), *map(protein, range(2, 21))]
    found = find_orthologs(genome_of("a", one), genome_of("b", many))
    score = (found.bit_score * np.log(2) + np.log(scoring.K)) / scoring.LAMBDA
    alone = scoring.pair_evalues(score, np.array([150]), np.array([150]))
    assert found.evalue == pytest.approx(20 * alone, abs=0)


def test_a_shared_bias_of_composition_is_no_homology():
    rng = np.random.default_rng(1)
    biased = [rng.choice(list(b"CHW"), 300).astype(np.uint8) for _ in range(2)]
    usual = [protein(family) for family in range(20)]
    assert (
        pairs(genome_of("a", [biased[0], *usual[:10]]), genome_of("b", [biased[1], *usual[10:]]))
        == {}
    )


def test_identical_copies_are_paired_by_their_neighbours():
    copy = protein(0)
    first, second = [protein(1), protein(2), copy], [protein(3), protein(4), copy]
    found = pairs(genome_of("a", first + second), genome_of("b", second, first))
    assert (found["a2"], found["a5"]) == ("b5", "b2")


def test_genes_without_proteins_have_no_orthologs():
    none = genome_of("a", [np.empty(0, np.uint8)])
    assert pairs(none, genome_of("b", [protein(1)])) == pairs(none, none) == {}


def rearranged(genome, rng):
    """With its contigs reordered, rotated, and perhaps turned round."""
    genes, lengths = genome.genes, genome.contigs.lengths
    order, turns = rng.permutation(len(lengths)), rng.integers(lengths)
    flips = rng.random(len(lengths)) < 0.5
    contigs = [np.roll(genome.contigs[n], turns[n]) for n in range(len(lengths))]
    contigs = [reverse_complement(contigs[n]) if flips[n] else contigs[n] for n in order]
    turn, flipped = turns[genes.contig], flips[genes.contig]
    start = np.where(flipped, -(genes.end + turn), genes.start + turn) % lengths[genes.contig]
    moved = replace(
        genes,
        contig=np.argsort(order)[genes.contig],
        start=start,
        end=start + genes.end - genes.start,
        strand=np.where(flipped, -genes.strand, genes.strand),
    )
    rows = np.lexsort((moved.start, moved.contig))
    proteins = Sequences.join([genome.proteins[row] for row in rows])
    return replace(
        genome, contigs=Sequences.join(contigs), genes=moved.take(rows), proteins=proteins
    )


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_no_layout_of_contigs_changes_the_orthologs(seed):
    rng = np.random.default_rng(seed)
    reference, other = (  # few families, so most genes have identical copies
        genome_of(
            name, *([protein(f, changed) for f in rng.integers(9, size=n)] for n in (9, 4, 1))
        )
        for name, changed in (("a", 0), ("b", 0.2))
    )
    expected = pairs(reference, other)
    assert len(set(expected.values())) == len(expected) > 0
    assert pairs(rearranged(reference, rng), rearranged(other, rng)) == expected


def test_the_table_covers_every_gene(tmp_path):
    reference, other = genome_of("a", [protein(1), protein(2)]), genome_of("b", [protein(2)])
    write_orthologs(tmp_path / "table", reference, [(other, find_orthologs(reference, other))])
    header, alone, paired = (
        line.split("\t") for line in (tmp_path / "table").read_text().splitlines()
    )
    assert header[:3] == ["gene", "genome", "ortholog"]
    assert alone == ["a0", "", "", "", "", ""]
    assert (paired[:3], float(paired[-1])) == (["a1", "b", "b0"], pytest.approx(1))
