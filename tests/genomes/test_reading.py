"""Annotated genomes, in every format and with the oddities of real files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulonscope.core.dna import decode
from regulonscope.core.errors import UserError
from regulonscope.genomes import contigs
from regulonscope.genomes.genome import GeneKind
from regulonscope.genomes.reading import read_genome
from tests.genomes.samples import (
    EMBL,
    FASTA,
    FIRST,
    GENBANK,
    GFF,
    SECOND,
    SEQUENCE,
    feature,
    genbank,
    gff,
    write,
)


@pytest.fixture
def read(tmp_path):
    def read_texts(*texts, **options):
        files = write(tmp_path, {f"file{n}": text for n, text in enumerate(texts, 1)})
        return read_genome("test", files, **options)

    return read_texts


def places(genome):
    genes = genome.genes
    return list(zip(genes.start.tolist(), genes.end.tolist(), genes.strand.tolist(), strict=True))


def proteins(genome):
    return [genome.proteins[row].tobytes().decode() for row in range(len(genome.genes))]


NCBI_GFF = gff(
    "region 1 90 + . ID=chr:1..90;gbkey=Src",
    "gene 11 25 + . ID=gene-t1;Name=lexA;gbkey=Gene;gene=lexA;locus_tag=t1",
    "CDS 11 25 + 0 ID=cds0;Parent=gene-t1;gbkey=CDS;product=repressor%3B SOS",
    "gene 51 65 - . ID=gene1;Name=t2;gbkey=Gene;locus_tag=t2",
    "CDS 51 65 - 0 ID=cds-P2.1;Parent=gene1;Name=P2.1;gbkey=CDS;protein_id=P2.1",
).replace("\n", "\n#!processor NCBI annotwriter\n", 1)
ENSEMBL_GFF = gff(
    "chromosome 1 90 . . ID=chromosome:chr",
    "gene 11 25 + . ID=gene:t1;Name=lexA;description=repressor%3B SOS;gene_id=t1",
    "mRNA 11 25 + . ID=transcript:a;Parent=gene:t1;Name=lexA-1",
    "exon 11 25 + . Parent=transcript:a",
    "CDS 11 25 + 0 ID=CDS:a;Parent=transcript:a",
    "gene 51 65 - . ID=gene:t2;gene_id=t2",
    "mRNA 51 65 - . ID=transcript:b;Parent=gene:t2",
    "CDS 51 65 - 0 ID=CDS:P2.1;Parent=transcript:b;protein_id=P2.1",
)
FORMS = {
    "GenBank": [GENBANK],
    "GenBank with gene features": [
        genbank(feature("gene", "5..25", locus_tag="t1"), FIRST, SECOND)
    ],
    "GenBank from Windows": ["\ufeff" + GENBANK.replace("\n", "\r\n")],
    "GenBank out of order": [genbank(SECOND, FIRST)],
    "EMBL": [EMBL],
    "Prokka's and Bakta's GFF3": [f"{GFF}##FASTA\n{FASTA}"],
    "the same with its FASTA": [FASTA, f"{GFF}##FASTA\n{FASTA}"],
    "NCBI's GFF3": [NCBI_GFF, FASTA],
    "Ensembl's GFF3": [ENSEMBL_GFF + "###\n", FASTA],
    "no version line, lower case": [GFF.partition("\n")[2], FASTA.lower()],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_genome(read, form):
    genome = read(*FORMS[form])
    genes = genome.genes
    assert (genome.contig_names.tolist(), genome.circular.tolist()) == (["chr"], [False])
    assert decode(genome.contigs[0]) == SEQUENCE
    assert places(genome) == [(10, 25, 1), (50, 65, -1)]
    assert proteins(genome) == ["MKPG", "MFDW"]
    assert genes.id.tolist() == ["t1", "t2"]
    assert genes.name.tolist() == ["lexA", ""]
    assert genes.aliases.tolist() == ["", "P2.1"]
    assert genes.product.tolist() == ["repressor; SOS", ""]


def test_gzip_is_read(tmp_path):
    assert len(read_genome("test", write(tmp_path, {"a.gbff.gz": GENBANK})).genes) == 2


def test_a_contig_keeps_its_versioned_name(read):
    header = "ACCESSION   NC_000913\nVERSION     NC_000913.3\nFEATURES"
    assert read(GENBANK.replace("FEATURES", header)).contig_names.tolist() == ["NC_000913.3"]


def test_prokkas_locus_line_may_run_the_name_into_the_length(read):
    name = "NODE_1_length_90_cov_12.3456"
    line = f"LOCUS       {name}90 bp   DNA linear\n"
    assert read(line + GENBANK.partition("\n")[2]).contig_names.tolist() == [name]


def across_origin(turn, *locations):
    """GenBank files of the sequence, started `turn` bases later."""
    sequence = SEQUENCE[turn:] + SEQUENCE[:turn]
    return genbank(*(feature("CDS", place) for place in locations), sequence=sequence)


def across_origin_in_gff(turn, *rows):
    table = gff("region 1 90 + . Is_circular=true", *rows)
    return f"{table}##FASTA\n>chr\n{SEQUENCE[turn:]}{SEQUENCE[:turn]}\n"


@pytest.mark.parametrize(
    ("text", "strand", "protein"),
    [
        (across_origin(15, "join(86..90,1..10)"), 1, "MKPG"),
        (across_origin(55, "complement(join(86..90,1..10))"), -1, "MFDW"),
        (across_origin(55, "join(complement(1..10),complement(86..90))"), -1, "MFDW"),
        (across_origin_in_gff(15, "CDS 86 100 + 0 ID=a"), 1, "MKPG"),
        (across_origin_in_gff(55, "CDS 86 100 - 0 ID=a"), -1, "MFDW"),
        (across_origin_in_gff(15, "CDS 1 10 + 1 Parent=g", "CDS 86 90 + 0 Parent=g"), 1, "MKPG"),
        (across_origin_in_gff(55, "CDS 1 10 - 0 Parent=g", "CDS 86 90 - 2 Parent=g"), -1, "MFDW"),
    ],
    ids=range(7),
)
def test_a_gene_across_the_origin_ends_past_the_length(read, text, strand, protein):
    genome = read(text)
    assert (places(genome), proteins(genome)) == ([(85, 100, strand)], [protein])
    assert genome.circular.all()


def test_joined_parts_never_make_a_gene_longer_than_its_circle(read):
    text = across_origin_in_gff(15, "CDS 1 90 + 0 Parent=g", "CDS 86 95 + 0 Parent=g")
    assert places(read(text)) == [(0, 90, 1)]


def test_a_gene_may_start_at_the_first_base(read):
    assert places(read(across_origin(10, "1..15"))) == [(0, 15, 1)]


def test_overlapping_and_nested_genes_stay_apart(read):
    inner = feature("CDS", "14..25", locus_tag="inner")
    opposite = feature("CDS", "complement(21..32)", locus_tag="opposite")
    assert read(genbank(FIRST, inner, opposite)).genes.id.tolist() == ["t1", "inner", "opposite"]


def test_of_two_products_of_one_gene_the_longer_counts(read):
    genome = read(genbank(feature("CDS", "14..25", locus_tag="t1", protein_id="short"), FIRST))
    assert (proteins(genome), genome.genes.aliases.tolist()) == (["MKPG"], ["short"])


@pytest.mark.parametrize(
    ("cds", "place", "protein"),
    [
        (feature("CDS", "join(11..13,17..25)"), (10, 25, 1), "MPG"),
        (feature("CDS", "join(11..16,16..21)"), (10, 21, 1), "MKTG"),  # a frameshift
        (feature("CDS", "complement(join(51..56,60..65))"), (50, 65, -1), "MFW"),
        (feature("CDS", "<12..>22", codon_start=3), (11, 22, 1), "KPG"),
    ],
    ids=range(4),
)
def test_joined_and_partial_cds_are_translated(read, cds, place, protein):
    genome = read(genbank(cds))
    assert (places(genome), proteins(genome)) == ([place], [protein])


@pytest.mark.parametrize(
    "text",
    [
        genbank(FIRST, feature("CDS", "complement(51..65)", locus_tag="t2", pseudo=True)),
        genbank(FIRST, feature("gene", "complement(51..65)", locus_tag="t2", pseudo=True), SECOND),
        genbank(FIRST, feature("gene", "complement(51..65)", locus_tag="t2")),
        gff(
            "CDS 11 25 + 0 locus_tag=t1",
            "pseudogene 51 65 - . ID=g;locus_tag=t2",
            "CDS 51 65 - 0 Parent=g",
        )
        + FASTA,
    ],
    ids=range(4),
)
def test_a_pseudogene_keeps_its_place_and_has_no_protein(read, text):
    genome = read(text)
    assert genome.genes.kind.tolist() == [GeneKind.PROTEIN, GeneKind.PSEUDOGENE]
    assert (places(genome)[1], proteins(genome)) == ((50, 65, -1), ["MKPG", ""])


def test_copies_that_share_a_protein_id_stay_apart(read):
    rows = [
        f"CDS {start} {start + 14} + 0 ID=cds-WP_1.1;locus_tag=t{start};protein_id=WP_1.1"
        for start in (11, 101)
    ]
    genome = read(gff(*rows), f">chr\n{SEQUENCE * 2}\n")
    assert (genome.genes.id.tolist(), proteins(genome)) == (["t11", "t101"], ["MKPG"] * 2)


@pytest.mark.parametrize("qualifiers", [{}, {"locus_tag": "twice"}])
def test_a_gene_with_no_tag_of_its_own_is_named_by_its_place(read, qualifiers):
    features = [feature("CDS", place, **qualifiers) for place in ("11..25", "complement(51..65)")]
    assert read(genbank(*features)).genes.id.tolist() == ["chr_11_25f", "chr_51_65r"]


def test_prodigals_ids_become_aliases(read):
    genes = read(gff("CDS 11 25 + 0 ID=1_1;partial=00;"), FASTA).genes
    assert (genes.id.tolist(), genes.aliases.tolist()) == (["chr_11_25f"], ["1_1"])


def test_old_tags_and_synonyms_become_aliases(read):
    gene = feature("gene", "11..25", locus_tag="t1", old_locus_tag="o1", gene_synonym="spr; tsl")
    table = gff(
        "gene 11 25 + . ID=g;locus_tag=t1;old_locus_tag=o1;gene_synonym=spr%2Ctsl",
        "CDS 11 25 + 0 Parent=g",
    )
    for genome in (read(genbank(gene, FIRST)), read(table, FASTA)):
        assert genome.genes.aliases.tolist() == ["o1\tspr\ttsl"]


def test_ambiguous_bases_become_n(read):
    genome = read(genbank(FIRST, sequence="NNNRYKMSWB" + SEQUENCE[10:].replace("CCG", "CNG", 1)))
    assert decode(genome.contigs[0][:11]) == "N" * 10 + "A"
    assert proteins(genome) == ["MKXG"]


WITH_TGA = SEQUENCE.replace("CCGGGT", "TGAGGT")


def test_the_genetic_code_comes_from_the_file_or_else_the_config(read):
    stated = genbank(feature("CDS", "11..25", transl_table=4), sequence=WITH_TGA)
    unstated = genbank(FIRST, sequence=WITH_TGA)
    assert proteins(read(stated)) == proteins(read(unstated, genetic_code=4)) == ["MKWG"]
    assert proteins(read(unstated)) == ["MKXG"]  # as in a selenoprotein


def many_contigs(sequence, count):
    cds = feature("CDS", "11..25")
    return "".join(genbank(cds, sequence=sequence, name=f"c{n}") for n in range(count))


def test_tga_in_many_genes_means_code_4(read):
    assert set(proteins(read(many_contigs(WITH_TGA, 30)))) == {"MKWG"}


def test_hundreds_of_short_contigs_are_read(read):
    assert read(many_contigs(SEQUENCE, 300)).genes.contig.tolist() == list(range(300))


@pytest.mark.parametrize(
    ("kind", "qualifiers", "is_gene"),
    [
        ("regulatory", {"regulatory_class": "riboswitch"}, False),
        ("ncRNA", {"product": "FMN riboswitch"}, False),
        ("misc_RNA", {"product": "T-box leader", "locus_tag": "r"}, False),
        ("misc_RNA", {"product": "TPP", "locus_tag": "r"}, False),
        ("misc_RNA", {"locus_tag": "r"}, False),
        ("misc_RNA", {"gene": "ryhB"}, True),
        ("ncRNA", {"product": "small regulatory RNA RyhB"}, True),
        ("tRNA", {"product": "tRNA-Met"}, True),
    ],
)
def test_riboswitches_and_leaders_are_not_genes(read, kind, qualifiers, is_gene):
    assert len(read(genbank(feature(kind, "2..8", **qualifiers), FIRST)).genes) == 1 + is_gene


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([""], "empty"),
        (["<html>Not found</html>"], "not GenBank"),
        ([GENBANK[:-30]], "cut short"),
        ([GENBANK.replace("90 bp", "99 bp")], "should have 99 bp"),
        ([GENBANK.partition("ORIGIN")[0] + "CONTIG      join(U1.1:1..90)\n//\n"], "no sequence"),
        ([genbank(feature("CDS", "11..to"))], "location"),
        ([genbank(feature("CDS", "11..25", transl_table=99))], "genetic code 99"),
        ([">protein\nMKLEEFQ\n"], "not DNA"),
        ([">primer\nACGTACGTAC\n"], "no protein genes"),
        ([FASTA + ">chr\nACGT\n"], "two different sequences"),
        ([GFF], r"its FASTA file the same name \(\w+\.fna\)"),
        ([GFF, FASTA.replace("chr", "NC_1.1")], r"contig chr, .* NC_1\.1"),
        ([GFF, FASTA[:60]], "is the annotation for this sequence"),
        ([gff(f"tRNA 1 {10**12} + . ID=a"), FASTA], "is the annotation for this sequence"),
        ([many_contigs(SEQUENCE.replace("AAACCG", "TAACCG"), 30)], "30 of 30 CDS hold stop"),
        ([gff('CDS 11 25 + 0 gene_id "t1";'), FASTA], "GTF"),
        ([gff("CDS 25 11 + 0 ID=a"), FASTA], "line 2"),
        ([gff("CDS 11 25 . 0 ID=a"), FASTA], "strand"),
    ],
)
def test_a_broken_file_is_refused_by_name(read, texts, cause):
    with pytest.raises(UserError, match=rf"file\d.*{cause}"):
        read(*texts)


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_BASES", 200), ("MAX_CONTIGS", 2), ("MAX_MEGABYTES", 0)]
)
def test_a_genome_past_a_limit_is_refused(read, monkeypatch, limit, value):
    monkeypatch.setattr(contigs, limit, value)
    with pytest.raises(UserError, match=f"file1: .* limit of {value} "):
        read(many_contigs(SEQUENCE, 3))


@given(
    text=st.sampled_from([GENBANK, EMBL, NCBI_GFF + FASTA]),
    start=st.integers(0, 600),
    length=st.integers(0, 20),
    patch=st.text("\t\n /=;.,()09", max_size=3),
)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, text, start, length, patch):
    damaged = text[:start] + patch + text[start + length :]
    try:
        genome = read_genome("test", write(tmp_path_factory.mktemp("damaged"), {"a": damaged}))
    except UserError:
        return
    assert len(set(genome.genes.id)) == len(genome.genes) == len(genome.proteins)
