import numpy as np
import pytest

from regulonscope.config.regions import RegionSettings
from regulonscope.config.schema import Config
from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import decode, reverse_complement
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.matching import GeneIndex
from regulonscope.genomes.sources import find_panel
from regulonscope.orthologs.paralogs import read_orthologs
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.overlaps import lay_out
from regulonscope.promoters.ready import read_ready_promoters
from tests.genomes.samples import GENBANK, random_dna, write
from tests.promoters.exports import write_ready_promoters
from tests.worlds import World


def genome_of(folder, name="yeast", **promoters):
    text = "".join(f">{gene}\n{bases}\n" for gene, bases in promoters.items())
    return read_ready_promoters(name, write(folder, {f"{name}.fa": text}))


def texts(promoters, genome):
    """Of each reference gene, the sequence that stands for its promoter in this genome."""
    rows = zip(promoters.regions.gene_id, promoters.members[:, genome], strict=False)
    return {gene: decode(promoters.sequences[row]) for gene, row in rows if row >= 0}


def loci(promoters):
    ids = promoters.regions.gene_id[: len(promoters)]
    return {frozenset(ids[promoters.locus == locus]) for locus in promoters.locus}


def test_promoters_cut_from_genomes_come_back_with_their_orthologs_and_loci(tmp_path):
    cut = World.simulate(genomes=3, genes=120).promoters
    write_ready_promoters(cut, tmp_path)
    names = cut.genome_names.tolist()
    reference, *others = (read_ready_promoters(x, [tmp_path / f"{x}.fa"]) for x in names)
    found = [(x, read_orthologs(tmp_path / "orthologs.tsv", reference, x, names)) for x in others]
    ready = build_promoters(reference, found, RegionSettings())
    for genome in range(3):
        assert texts(ready, genome) == texts(cut, genome)
    assert loci(ready) == loci(cut)
    assert max(map(len, loci(ready))) == 2
    assert not ready.regions.cut_off.any()


@pytest.mark.parametrize("seed", range(5))
def test_pieces_of_one_sequence_are_laid_out_as_they_lay(seed):
    rng = np.random.default_rng(seed)
    whole = rng.integers(4, size=1200, dtype=np.uint8)
    spans = [(0, 500), (460, 900), (600, 700), (600, 700), (850, 1200)]
    pieces = [whole[slice(*spans[at])] for at in rng.permutation(len(spans))]
    pieces = [reverse_complement(piece) if rng.random() < 0.5 else piece for piece in pieces]
    layout = lay_out(Sequences.join(pieces))
    assert len(layout.contigs) == 1
    assert decode(layout.contigs[0]) in (decode(whole), decode(reverse_complement(whole)))
    for piece, start, strand in zip(pieces, layout.start, layout.strand, strict=True):
        placed = layout.contigs[0][start : start + len(piece)]
        assert decode(placed if strand > 0 else reverse_complement(placed)) == decode(piece)


def test_a_shared_repeat_does_not_join_promoters(tmp_path):
    repeat, (a, b, c) = random_dna(80), (random_dna(100, seed) for seed in (2, 3, 4))
    assert genome_of(tmp_path, A=a + repeat, B=b + repeat + c).contig_names.tolist() == ["A", "B"]


def test_a_promoter_is_taken_whole_and_one_too_short_is_left_out(tmp_path):
    given = {"long": random_dna(1000), "short": random_dna(20, 2), "none": ""}
    genome = genome_of(tmp_path, **given)
    promoters = build_promoters(genome, [], RegionSettings(into_gene=50, into_neighbour=50))
    assert (len(genome.genes), texts(promoters, 0)) == (3, {"long": given["long"]})


@pytest.mark.parametrize(
    ("header", "entries"),
    [
        ("YBR020W GAL1 SGDID:S000000224, Chr II from 278021-279020", ["ybr020w", "GAL1"]),
        ("YBR020W|GAL1\tupstream from -800 to -1", ["YBR020W", "gal1"]),
        ("GAL1\tYBR020w; upstream from -800 to -1; size: 800", ["YBR020W", "gal1"]),
        ("YBR020W::chrII:278020-279020(+)", ["YBR020W"]),
        ("ENSG00000141510.3", ["ENSG00000141510"]),
    ],
)
def test_a_gene_answers_to_every_name_in_its_header(tmp_path, header, entries):
    index = GeneIndex(genome_of(tmp_path, **{header: "ACGT"}).genes)
    assert [index.look_up(entry) for entry in entries] == [0] * len(entries)


def test_of_a_genes_promoters_the_first_is_used_with_a_warning(tmp_path, caplog):
    genome = genome_of(tmp_path, JUN_2="CCCC", JUN_1="AAAA", MYC_1="GGGG")
    assert (genome.genes.id.tolist(), decode(genome.contigs[0])) == (["JUN", "MYC"], "AAAA")
    assert "such as JUN" in caplog.text


def test_among_paralogs_the_likest_promoter_is_the_ortholog(tmp_path):
    kept = random_dna(40)
    ours = genome_of(tmp_path, A=random_dna(99, 2) + kept, B=random_dna(99, 3))
    theirs = genome_of(tmp_path, "other", X=random_dna(99, 4), Y=random_dna(99, 5) + kept)
    (table,) = write(tmp_path, {"groups.tsv": "A\tX, Y\n"})
    assert read_orthologs(table, ours, theirs, ["yeast", "other"]).ortholog.tolist() == [1]
    table.write_text("A, B\tY\n")
    assert read_orthologs(table, ours, theirs, ["yeast", "other"]).ortholog.tolist() == [1, 1]


def test_one_species_needs_no_reference_and_no_table(tmp_path):
    files = write(tmp_path, {"yeast.fa": ">A\nACGT\n"})
    assert find_panel(Config(promoters=files))[1].name == "yeast"


@pytest.mark.parametrize(
    ("second", "keys", "cause"),
    [
        (">B\nAAAAA\n", {"reference": "a"}, "`orthologs` is missing"),
        (">B\nAAAAA\n", {"orthologs": "x"}, "`reference` is missing; choose from a, b"),
        (GENBANK, {"orthologs": "x", "reference": "a"}, "takes FASTA"),
    ],
)
def test_several_species_need_both(tmp_path, second, keys, cause):
    write(tmp_path, {"a.fa": ">A\nACGT\n", "b.fa": second})
    with pytest.raises(UserError, match=cause):
        find_panel(Config(promoters=[tmp_path], **keys))
