"""The user's own operons of the reference."""

import logging
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE, Ints
from regulonscope.core.delimited import (
    MOST_TITLE_ROWS,
    Rows,
    header_and_body,
    header_key,
    is_missing,
    label_key,
    read_rows,
)
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.columns import Matcher
from regulonscope.gene_sets.formats import is_gmt, read_gmt, words_in
from regulonscope.gene_sets.matching import how_genes_are_named
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.operons import KnownLinks

MAX_GAP = 5000  # listed genes that lie farther apart are not on one transcript
_OPERON_HEADER = re.compile(r"(operon|tu|transcription(al)?unit)(id|name|no|number)?s?")
_GENE_HEADER = re.compile(r"(operon|tu|id)?(gene|locus|locustag|synonym|member)(id|name|list)?s?")

_log = logging.getLogger(__name__)


def read_operons(path: Path, reference: Genome) -> KnownLinks:
    """The order of an operon's genes is the genome's, whatever the table's."""
    matcher = Matcher(path, reference)
    operons = [genes for _, genes in read_gmt(path)] if is_gmt(path) else _listed(path, matcher)
    gene_of, unmatched = matcher.match_some([entry for entries in operons for entry in entries])
    if len(unmatched) > len(gene_of):
        raise UserError(
            f"{path}: {len(unmatched):,} of its {len(unmatched) + len(gene_of):,} genes, such as"
            f" {unmatched[-1].entry!r}, are not in the reference; {how_genes_are_named(reference)}"
        )
    members = [{gene_of[entry] for entry in entries if entry in gene_of} for entries in operons]
    previous = np.full(len(reference.genes), NONE)
    scattered = _link(members, reference, previous)
    several = sum(len(genes) > 1 for genes in members)
    if not several:
        raise UserError(
            f"{path}: no operon has two genes; give an operon and a gene in each row, headed"
            " 'operon' and 'gene', or all the genes of an operon on one line"
        )
    example = " ".join(reference.genes.id[sorted(scattered[0])][:5]) if scattered else ""
    apart = f"{len(scattered):,} operons have genes far apart or on both strands, as in {example}"
    if 2 * len(scattered) > several:
        raise UserError(f"{path}: {apart}; is the table for this annotation?")
    if scattered:
        _log.warning(f"{path.name}: {apart}; they are split there")
    if unmatched:
        first = unmatched[0]
        _log.warning(
            f"{path.name}: left out {len(unmatched):,}, such as {first.entry} ({first.reason})"
        )
    # An operon that lacks a gene may begin or end elsewhere than it seems to.
    bounded = np.zeros(len(previous), bool)
    for entries, genes in zip(operons, members, strict=True):
        bounded[list(genes)] |= all(entry in gene_of for entry in entries)
    return KnownLinks(previous, bounded)


def _listed(path: Path, matcher: Matcher) -> list[list[str]]:
    rows = read_rows(path)
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if sum(map(bool, row)) > 1 and (_headed(row, _GENE_HEADER) or _headed(row, _OPERON_HEADER)):
            header, body = header_and_body(rows, at)
            label = next(iter(_headed(header, _OPERON_HEADER)), None)
            others = [column for column in range(len(header)) if column != label]
            genes = _gene_column(body, _headed(header, _GENE_HEADER) or others, matcher)
            if label is None and len(header) == 2:
                label = 1 - genes
            return _by_label(body, label, genes)
    if rows and all(len(row) == 2 for row in rows):
        genes = _gene_column(rows, [1, 0], matcher)
        return _by_label(rows, 1 - genes, genes)
    return [words_in(row) for row in rows]


def _headed(header: list[str], pattern: re.Pattern[str]) -> list[int]:
    return [at for at, title in enumerate(header) if pattern.fullmatch(header_key(title))]


def _gene_column(rows: Rows, columns: list[int], matcher: Matcher) -> int:
    return max(columns, key=lambda at: len(matcher.match(words_in(row[at] for row in rows))[0]))


def _by_label(rows: Rows, label: int | None, genes: int) -> list[list[str]]:
    """A row with no label is an operon of its own, unless a label stands alone above it."""
    operons: dict[str | int, list[str]] = defaultdict(list)
    heading = ""  # as Operon-mapper writes them
    for number, row in enumerate(rows):
        name, entries = "" if label is None else row[label], words_in([row[genes]])
        if name:
            heading = "" if entries else name
        operons[number if is_missing(name or heading) else label_key(name or heading)] += entries
    return list(operons.values())


def _link(operons: list[set[int]], genome: Genome, previous: Ints) -> list[set[int]]:
    """Join each operon's genes, and any between them on their strand. Returns those in pieces."""
    genes, before = genome.genes, _before_on_strand(genome)
    first_base = np.where(genes.strand > 0, genes.start, -genes.end)
    period, length = genome.contigs.lengths[genes.contig], genes.end - genes.start

    def gap(gene: int, other: int) -> int:
        return int((first_base[gene] - first_base[other]) % period[gene] - length[other])

    def way_back(gene: int, members: set[int]) -> list[int]:
        """From the gene to the member before it; empty if there is none in reach."""
        path = [gene]
        while (other := before[path[-1]]) not in (NONE, gene) and gap(gene, other) <= MAX_GAP:
            path.append(other)
            if other in members:
                return path
        return []

    scattered = []
    for members in operons:
        paths = [path for gene in sorted(members) if (path := way_back(gene, members))]
        paths.sort(key=lambda path: gap(path[0], path[-1]))
        for path in paths[: len(members) - 1]:  # on a small plasmid, one more would close a ring
            previous[path[:-1]] = path[1:]
        if len(paths) < len(members) - 1:
            scattered.append(members)
    return scattered


def _before_on_strand(genome: Genome) -> Ints:
    """For each gene, the one that starts before it on its strand, however far."""
    genes = genome.genes
    first_base = np.where(genes.strand > 0, genes.start, -genes.end)
    order = np.lexsort((first_base, genes.strand, genes.contig))
    turns = np.flatnonzero(np.diff(2 * genes.contig[order] + (genes.strand[order] > 0))) + 1
    before = np.full(len(genes), NONE)
    for run in np.split(order, turns):
        before[run] = np.roll(run, 1)
        if not genome.circular[genes.contig[run[0]]]:
            before[run[0]] = NONE
    return before
