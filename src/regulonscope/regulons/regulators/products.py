"""Telling a transcription factor by its annotated product, in the words of common annotators."""

import re

import numpy as np

from regulonscope.core.arrays import Floats, Strings

_SURE = re.compile(
    r"transcription(al)?[ -]((\w+ )?(regulat|repress|activat)|factor)|response.regulator"
    r"|(?<!anti)(?<!anti-)repressor|(operon|regulon) (regulat|activat)|regulator .*(operon|regulon)"
    r"|HTH-type|uptake regulat|regulatory protein|RNA polymerase (\w+ )?sigma|replication initiat",
    re.IGNORECASE,
)
_POSSIBLE = re.compile(
    r"regulator|regulation protein|activator|helix-turn-helix|DNA.binding|sigma.*factor"
    r"|receptor protein|host factor",
    re.IGNORECASE,
)
# These regulate, or bind DNA, but not by a site in a promoter.
_OTHER = re.compile(
    r"transposase|insertion element|\bIS\d|anti-?sigma|anti-?terminat|kinase|chemotaxis|translation"
    r"|single.strand|ssDNA|regulatory subunit|P-?II\b|leader peptide|membrane|lipoprotein"
    r"|periplasmic|transporter|diguanylate|sensor|phosphatase",
    re.IGNORECASE,
)
POSSIBLE = 0.5


def regulator_likeness(products: Strings) -> Floats:
    """1 for a product that names a transcription factor, POSSIBLE for a vaguer one, or else 0."""
    return np.array([_likeness(product) for product in products.tolist()], np.float64)


def _likeness(product: str) -> float:
    if sure := _SURE.search(product):
        named_as_such = sure[0].lower().startswith("transcription")
        return 1.0 if named_as_such or not _OTHER.search(product) else 0.0
    return POSSIBLE if _POSSIBLE.search(product) and not _OTHER.search(product) else 0.0
