"""What genes are called in results."""

from regulonscope.genomes.genome import Genes
from regulonscope.orthologs.borrowing import is_borrowed


def label_of(gene: int, genes: Genes) -> str:
    return str(genes.name[gene] or genes.id[gene])


def borrows_names(genes: Genes) -> bool:
    return any(map(is_borrowed, [*genes.name.tolist(), *genes.product.tolist()]))
