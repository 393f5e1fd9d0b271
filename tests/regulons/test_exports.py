"""Each export, read by a library that had no part in writing it."""

from dataclasses import replace

import gb_io
import gffutils
import networkx
import numpy as np
import pytest
from Bio import Align
from Bio.Seq import reverse_complement

from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import decode
from regulonscope.genomes.reading import read_genome
from regulonscope.promoters.regions import genome_places
from regulonscope.regulons.exports.features import features_of
from regulonscope.regulons.exports.genbank import sightings_of, write_genbank
from regulonscope.regulons.exports.network import write_network
from regulonscope.regulons.exports.tracks import write_bed, write_gff3
from regulonscope.regulons.letters import contig_starts
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings
from tests.regulons.panels import WORD, Panel, annotated
from tests.regulons.planting import lone_promoters, plant

CONTIG = "NODE_1_length_123456_cov_12.345678"
NAME, PRODUCT = '=a;b,c%d"e', '=HYPERLINK("x") <script> transcriptional regulator'
SITES, BEFORE_ORIGIN = 6, 7


def alone(genome):
    return Panel.of([genome], np.arange(len(genome.genes))[:, None])


def turned(genome, origin):
    """The circle, opened at another place."""
    length, genes = len(genome.contigs.letters), genome.genes
    start = (genes.start - origin) % length
    order = np.argsort(start)
    return replace(
        genome,
        contig_names=np.array([CONTIG]),
        circular=np.array([True]),
        contigs=Sequences.join([np.roll(genome.contigs[0], -origin)]),
        genes=replace(genes, start=start, end=start + genes.end - genes.start).take(order),
        proteins=Sequences.join([genome.proteins[row] for row in order]),
    )


@pytest.fixture(scope="module", params=[1, -1], ids=["forward", "reverse"])
def exported(request, tmp_path_factory):
    """A folder of exports and their genome, in which one site lies across the origin."""
    [genome] = simulate_clade(CladeSettings(genomes=1, genes=150), seed=1).genomes
    before = alone(genome).promoters
    chosen = lone_promoters(before)[2 : 2 + SITES]
    genes = before.regions.gene[chosen]
    strands = request.param * before.regions.strand[chosen]
    planted, found = plant(before, chosen, WORD, strands=strands)
    letters, new = genome.contigs.letters.copy(), planted.sequences.letters
    changed = new != before.sequences.letters
    on_contig = np.where(before.regions.strand[before.sequences.owners] > 0, new, 3 - new)
    letters[genome_places(genome, before.regions)[changed]] = on_contig[changed]
    genome = annotated(genome, name={genes[0]: NAME}, product={genes[0]: PRODUCT})
    ids = genome.genes.id[genes]
    origin = contig_starts(found.sites, found.motif, before)[0] + BEFORE_ORIGIN
    genome = turned(replace(genome, contigs=Sequences.join([letters])), origin)

    panel = alone(genome)
    chosen = [panel.promoters.regions.gene_id.tolist().index(each) for each in ids]
    found = plant(panel.promoters, chosen, WORD, strands=strands)[1]
    known = [replace(found.motif, name=NAME)]
    result, followed, _ = panel.follow(panel.promoters, found, known)
    folder = tmp_path_factory.mktemp("exports")
    features = features_of([followed], panel.promoters, genome.genes)
    write_bed(folder / "sites.bed", features)
    write_gff3(folder / "sites.gff3", features)
    write_network(
        folder / "network.tsv", [followed], result.selection, panel.promoters, genome.genes
    )
    sites = [sightings_of(name, features) for name in ("=1+1", "second")]
    write_genbank(folder / "sites.gbk", genome, sites)
    return folder, genome, ids


def read_off(genome, spans, forward):
    """The sites that these spans hold, of which the last and the first are one."""
    bases = decode(genome.contigs[0])
    after, *whole, before = (bases[start:end] for start, end in spans)
    assert len(before) == BEFORE_ORIGIN
    return [site if forward else reverse_complement(site) for site in [*whole, before + after]]


def test_bed(exported):
    folder, genome, _ = exported
    rows = list(Align.parse(folder / "sites.bed", "bed"))
    assert {(row.target.id, row.query.id, row.score) for row in rows} == {(CONTIG, "m001", 1000)}
    [forward] = {row.coordinates[1, 0] < row.coordinates[1, 1] for row in rows}
    assert read_off(genome, [row.coordinates[0] for row in rows], forward) == [WORD] * SITES


def test_gff3(exported):
    folder, genome, _ = exported
    rows = list(gffutils.create_db(str(folder / "sites.gff3"), ":memory:").all_features())
    [strand] = {row.strand for row in rows}
    spans = [(row.start - 1, row.end) for row in rows]
    assert read_off(genome, spans, strand == "+") == [WORD] * SITES
    assert {(row.seqid, *row["Name"], *row["likely_regulator"]) for row in rows} == {
        (CONTIG, "m001", NAME)
    }
    assert rows[0]["target_gene"] == [NAME]
    assert rows[-1]["part"] == ["1/2" if strand == "+" else "2/2"]


def extracted(location, bases):
    if isinstance(location, gb_io.Complement):
        return reverse_complement(extracted(location.location, bases))
    if isinstance(location, gb_io.Join):
        return "".join(extracted(part, bases) for part in location.locations)
    return bases[location.start : location.end]


def test_genbank(exported):
    folder, genome, _ = exported
    [record] = gb_io.load(str(folder / "sites.gbk"))
    bases = record.sequence.decode().upper()
    assert (record.name, record.circular, bases) == (CONTIG, True, decode(genome.contigs[0]))
    sites = [feature for feature in record.features if feature.kind == "protein_bind"]
    assert [extracted(site.location, bases) for site in sites] == [WORD] * SITES
    texts = [(each.key, each.value.replace("\n", " ")) for each in sites[-1].qualifiers]
    assert texts[:2] == [("label", "m001 (=1+1)"), ("bound_moiety", f"{NAME} (predicted)")]
    assert [text.split(";")[0] for _, text in texts[2:]] == [
        "motif m001 of =1+1",
        "motif m001 of second",
    ]


def test_the_genbank_file_keeps_the_genes(exported):
    folder, genome, _ = exported
    again = read_genome("again", [folder / "sites.gbk"])
    for column in ("id", "name", "product", "start", "end", "strand"):
        assert getattr(again.genes, column).tolist() == getattr(genome.genes, column).tolist()


def test_the_network_runs_from_the_regulator_through_the_motif_to_each_operon(exported):
    folder, genome, ids = exported
    header, *rows = (x.split("\t") for x in (folder / "network.tsv").read_text().splitlines())
    assert header[:3] == ["source", "interaction", "target"]
    lines = ("\t".join([source, target, kind]) for source, kind, target, *_ in rows)
    graph = networkx.parse_edgelist(
        lines, delimiter="\t", create_using=networkx.DiGraph, data=[("kind", str)]
    )
    operons = alone(genome).promoters.operons
    served = [operons.from_gene(genome.genes.id.tolist().index(each)) for each in ids]
    assert set(graph.successors("m001")) == set(genome.genes.id[np.concatenate(served)])
    assert list(graph.in_edges("m001", "kind")) == [(ids[0], "m001", "may bind")]
    assert {cell for row in rows for cell in row if "=" in cell} == {f"'{NAME}", f"'{PRODUCT}"}
