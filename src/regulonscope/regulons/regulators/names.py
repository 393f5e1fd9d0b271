"""From a factor's name, as motif collections write it, to its genes."""

import re
from collections import defaultdict

from regulonscope.genomes.genome import Genes
from regulonscope.orthologs.borrowing import NAME_MARK, PRODUCT_MARK

_SUBUNITS = re.compile(r"([A-Z][a-z]{2})([A-Z]+?)(?=[A-Z][a-z]|[\W_]|$)")  # FlhDC, RelBRelE
_COPY_NUMBER = re.compile(r"_\d+$")


class GenesByFactor:
    def __init__(self, genes: Genes) -> None:
        by_name, by_alias, by_product = (defaultdict[str, list[int]](list) for _ in range(3))
        columns = (genes.id, genes.name, genes.aliases, genes.product)
        for row, (tag, name, aliases, product) in enumerate(zip(*columns, strict=True)):
            by_name[_key(_COPY_NUMBER.sub("", name.removeprefix(NAME_MARK)))].append(row)
            for alias in [tag, *aliases.split("\t")]:
                by_alias[_key(alias)].append(row)
            last_word = product.removesuffix(PRODUCT_MARK).rpartition(" ")[2]
            if not last_word.islower():
                by_product[_key(last_word)].append(row)
        self._indexes = (by_name, by_alias, by_product)

    def __call__(self, factor: str) -> list[int]:
        """The genes of that name, else those of its subunits or its parts."""
        subunits = [stem + end for stem, ends in _SUBUNITS.findall(factor) for end in ends]
        parts = re.split(r"[\W_]+", factor)
        for names in ([factor], [*subunits, *parts], [f"{factor}A", f"{factor}B"]):
            if found := sorted({row for name in names for row in self._named(name)}):
                return found
        return []

    def _named(self, name: str) -> list[int]:
        key = _key(name)
        if len(key) < len("crp"):
            return []
        return next((index[key] for index in self._indexes if key in index), [])


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
