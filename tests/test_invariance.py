"""From files to sites: what must not depend on how a genome or a list happens to be written."""

import gzip
from dataclasses import fields, is_dataclass
from urllib.parse import quote

import numpy as np
import pytest
from Bio import SeqIO
from Bio.Seq import Seq
from Bio.SeqFeature import SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord
from hypothesis import given, settings
from hypothesis import strategies as st

from regulonscope.config.regions import RegionSettings
from regulonscope.core.arrays import NONE
from regulonscope.core.dna import decode
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.reading import read_genome
from regulonscope.genomes.sources import find_reference, find_sources
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.orthologs.search import find_orthologs
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.selection import select
from regulonscope.regulons.letters import contig_starts, regions_of, site_texts
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings

K12 = WORKFLOW_ROOT / "resources/example/genomes/escherichia_coli_K12.gbk.gz"
CLADE = simulate_clade(CladeSettings(genomes=3, genes=45), seed=1)
LISTED = CLADE.genomes[0].genes.id[::4]


def records_of(genome, rng=None):
    """The genome as two circles and a line. With `rng` they are turned, flipped and shuffled."""
    genes, bases = genome.genes, decode(genome.contigs[0])
    cuts = [0, *(genes.start[[15, 30]] - 20).tolist(), len(bases)]
    records = []
    for number, topology in enumerate(("circular", "circular", "linear")):
        first, stop = cuts[number : number + 2]
        length, text = stop - first, bases[first:stop]
        own = genes.take((genes.start >= first) & (genes.end <= stop))
        start, size, strand = own.start - first, own.end - own.start, own.strand
        if rng and rng.random() < 0.5:
            text, start, strand = Seq(text).reverse_complement(), length - start - size, -strand
        if rng and topology == "circular":
            # Mostly just before a gene, so that the origin cuts its promoter.
            turn = int(rng.choice(start) + rng.integers(-100, 30)) % length
            text, start = text[turn:] + text[:turn], (start - turn) % length
        features = [
            SeqFeature(location(*place, length), "CDS", qualifiers={"locus_tag": [str(tag)]})
            for tag, *place in zip(own.id, start, size, strand, strict=True)
        ]
        notes = {"molecule_type": "DNA", "topology": topology}
        records.append(SeqRecord(Seq(text), f"c{number}", "c", "", [], features, notes))
    return [records[at] for at in (rng.permutation(3) if rng else range(3))]


def location(start, size, strand, length):
    whole = SimpleLocation(int(start), int(min(start + size, length)), int(strand))
    if start + size <= length:
        return whole
    rest = SimpleLocation(0, int(start + size - length), int(strand))
    return whole + rest if strand > 0 else rest + whole


def as_gff(records):
    """In NCBI's manner, with the locus tags on the genes only."""
    lines = ["##gff-version 3"]
    for record in records:
        circular = str(record.annotations["topology"] == "circular").lower()
        lines.append(f"{record.id}\t.\tregion\t1\t{len(record)}\t.\t+\t.\tIs_circular={circular}")
        parents = {x.qualifiers["locus_tag"][0] for x in record.features if x.type == "gene"}
        for number, feature in enumerate(record.features):
            values = {key: x[0] or "true" for key, x in feature.qualifiers.items()}
            values |= {"ID": f"row{number}", "gbkey": feature.type, "translation": ""}
            if feature.type == "gene":
                values["ID"] = f"gene-{values['locus_tag']}"
            elif values.get("locus_tag") in parents:
                values["Parent"] = f"gene-{values.pop('locus_tag')}"
            attributes = ";".join(f"{key}={quote(x, safe=' ')}" for key, x in values.items() if x)
            for part in feature.location.parts:
                place = part.start + 1, part.end, ".", "-" if part.strand < 0 else "+", 0
                lines.append(
                    "\t".join(map(str, (record.id, ".", feature.type, *place, attributes)))
                )
    return "\n".join([*lines, "##FASTA", *(record.format("fasta") for record in records)])


def write_genome(path, records):
    if path.suffix == ".gff":
        path.write_text(as_gff(records))
    else:
        SeqIO.write(records, path, {".gbk": "genbank", ".embl": "embl"}[path.suffix])
    return path


def prepared(folder, rng=None):
    """The genomes' records by name, the Promoters, the list's selection, and the orthologs' IDs."""
    records = {genome.name: records_of(genome, rng) for genome in CLADE.genomes}
    shuffled = rng.permutation if rng else list
    files = [
        str(write_genome(folder / f"{name}{suffix}", records[name]))
        for name, suffix in zip(records, shuffled([".gbk", ".gff", ".embl"]), strict=True)
    ]
    sources = find_sources(list(shuffled(files)))
    genomes = {source.name: read_genome(source.name, source.files) for source in sources}
    reference = genomes.pop(find_reference(sources, "sim001").name)
    others = [(genome, find_orthologs(reference, genome)) for genome in genomes.values()]
    promoters = build_promoters(reference, others, RegionSettings())
    (folder / "list.txt").write_text("\n".join(shuffled(LISTED)))
    (gene_set,) = match_lists(read_gene_lists([folder / "list.txt"]), reference)
    orthologs = {
        pair
        for genome, pairs in others
        for pair in zip(
            reference.genes.id[pairs.gene], genome.genes.id[pairs.ortholog], strict=True
        )
    }
    return records, promoters, select(gene_set, promoters), orthologs


def upstream_sets(promoters, selection):
    """By gene: all that a method sees of its promoter."""
    return {
        promoters.regions.gene_id[promoter]: (
            [row != NONE and decode(promoters.visible[row]) for row in members],
            promoters.regions.cut_off[members[members != NONE]].tolist(),
            promoters.weights[promoter].round(9).tolist(),
            sorted(promoters.regions.gene_id[np.flatnonzero(promoters.locus == locus)]),
            promoter in selection.promoters,
        )
        for promoter, (members, locus) in enumerate(
            zip(promoters.members, promoters.locus, strict=True)
        )
    }


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    _, promoters, selection, orthologs = prepared(tmp_path_factory.mktemp("plain"))
    assert min(len(promoters), len(orthologs), 3 * len(selection.promoters)) > 15
    return upstream_sets(promoters, selection), orthologs


@settings(max_examples=10)
@given(seed=st.integers(0, 10_000))
def test_no_layout_order_or_format_changes_orthologs_or_regions(expected, tmp_path_factory, seed):
    rng = np.random.default_rng(seed)
    _, promoters, selection, orthologs = prepared(tmp_path_factory.mktemp("moved"), rng)
    assert (upstream_sets(promoters, selection), orthologs) == expected


@settings(max_examples=5)
@given(seed=st.integers(0, 10_000))
def test_any_site_reads_as_its_position_does_in_the_file(tmp_path_factory, seed):
    rng = np.random.default_rng(seed)
    records, promoters, _, _ = prepared(tmp_path_factory.mktemp("moved"), rng)
    motif = Motif(np.ones((12, 4)), split=6, gap_shares=np.full(4, 0.25))
    promoter, genome = np.repeat(np.nonzero(promoters.present), 20, axis=1)
    gap, strand = rng.integers(4, size=len(promoter)), rng.choice([1, -1], len(promoter))
    room = promoters.sequences.lengths[promoters.members[promoter, genome]] - motif.width - gap
    sites = Sites(promoter, genome, rng.integers(room + 1), strand, gap, np.ones(len(gap)))
    regions = promoters.regions.take(regions_of(sites, promoters))
    starts, texts = contig_starts(sites, motif, promoters), site_texts(sites, motif, promoters)
    twice = {(name, x.id): x.seq * 2 for name, own in records.items() for x in own}
    for row, (start, text) in enumerate(zip(starts.tolist(), texts, strict=True)):
        bases = twice[promoters.genome_names[genome[row]], regions.contig[row]]
        there = bases[start : start + motif.width + gap[row]]
        forward = strand[row] * regions.strand[row] > 0
        assert text == (there if forward else there.reverse_complement())


def assert_identical(first, second):
    if is_dataclass(first):
        for field in fields(first):
            assert_identical(getattr(first, field.name), getattr(second, field.name))
    else:
        assert np.array_equal(first, second)


@pytest.mark.whole
def test_k12_gives_identical_promoters_as_genbank_gff3_and_embl(tmp_path):
    """Every method starts from these, so the motifs are identical too."""
    with gzip.open(K12, "rt") as stream:
        records = list(SeqIO.parse(stream, "genbank"))
    files = [K12, *(write_genome(tmp_path / f"k12.{x}", records) for x in ("gff", "embl"))]
    first, *others = (build_promoters(read_genome("k", [x]), [], RegionSettings()) for x in files)
    assert len(first) > 2000
    for other in others:
        assert_identical(first, other)
