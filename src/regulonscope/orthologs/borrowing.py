"""Names and products for unannotated genes, borrowed from their orthologs and marked as such."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Bools, Strings
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes, Genome
from regulonscope.orthologs.pairs import Orthologs

NAME_MARK = "~"  # an asterisk would read as a mutant allele
PRODUCT_MARK = " (borrowed)"

_NO_FUNCTION = re.compile(
    r"((conserved|putative|predicted|hypothetical|uncharacteri[sz]ed|unknown|unnamed|protein"
    r"|product|of|function|orf)\W*)*",
    re.IGNORECASE,
)
_COPY_NUMBER = re.compile(r"_\d+$")  # Prokka's, which holds only in the genome that it annotated


@dataclass(frozen=True)
class Loan:
    gene: int  # a row of the reference's Genes
    field: str  # "name" or "product"
    text: str
    genome: str  # the lender
    ortholog: str


def says_something(products: Strings) -> Bools:
    """False for an empty product, and for "hypothetical protein" and its like."""
    return np.array([not _NO_FUNCTION.fullmatch(each) for each in products.tolist()], bool)


def find_loans(genes: Genes, others: Iterable[tuple[Genome, Orthologs]]) -> list[Loan]:
    """What the genes lack, from the relative with the most orthologs among those that have it.

    No name is lent that another gene has already: one name for two genes would mislead.
    """
    lacking = {"name": genes.name == "", "product": ~says_something(genes.product)}
    offers: list[tuple[int, Loan]] = []
    for genome, pairs in others:
        theirs = genome.genes.take(pairs.ortholog)
        offered = {"name": theirs.name != "", "product": says_something(theirs.product)}
        for field in lacking:
            for row in np.flatnonzero(lacking[field][pairs.gene] & offered[field]):
                text = str(getattr(theirs, field)[row])
                text = _COPY_NUMBER.sub("", text) if field == "name" else text
                loan = Loan(int(pairs.gene[row]), field, text, genome.name, str(theirs.id[row]))
                offers.append((len(pairs), loan))
    loans: dict[tuple[int, str], Loan] = {}
    names_in_use = set(genes.name.tolist())
    for _, loan in sorted(offers, key=lambda offer: -offer[0]):
        is_name = loan.field == "name"
        if (loan.gene, loan.field) not in loans and not (is_name and loan.text in names_in_use):
            loans[loan.gene, loan.field] = loan
            names_in_use.update([loan.text] * is_name)
    return [loans[key] for key in sorted(loans)]


def with_loans(genes: Genes, loans: Iterable[Loan]) -> Genes:
    names, products = genes.name.tolist(), genes.product.tolist()
    for loan in loans:
        if loan.field == "name":
            names[loan.gene] = NAME_MARK + loan.text
        else:
            products[loan.gene] = loan.text + PRODUCT_MARK
    return replace(genes, name=np.array(names, np.str_), product=np.array(products, np.str_))


def is_borrowed(text: str) -> bool:
    return text.startswith(NAME_MARK) or text.endswith(PRODUCT_MARK)


def write_loans(path: Path, genes: Genes, loans: Iterable[Loan]) -> None:
    rows = ((str(genes.id[x.gene]), x.field, x.text, x.genome, x.ortholog) for x in loans)
    write_tsv(path, ("gene", "field", "borrowed", "genome", "ortholog"), rows)
