"""What each motif is likely to be. A regulator's is what no other explanation fits."""

from collections.abc import Sequence

import numpy as np

from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.results import Kind
from regulonscope.regulons.traits import Traits, traits_of

_MOST, _MANY = 0.5, 0.25  # of a motif's sites
_COPY_IDENTITY = 0.7  # unrelated flanks reach about 0.45
_ONE_STRAND = 0.7
_STRAND_P_VALUE, _TELLING_P_VALUE = 0.025, 0.3
_PALINDROME, _LOPSIDED, _DIRECT_REPEAT = 0.75, 0.5, 0.4
_SHARED_WORDS = 2
_PURINE_RICH, _RUN_OF_PURINES = 0.85, 0.66  # in the six richest columns, and in all
_LIKE_WORD, _SOMEWHAT_LIKE = 0.72, 0.62
_BY_PROMOTER, _DEEP_IN_LEADER = 60, 150  # bases before the gene


def kinds_of(motifs: Sequence[FoundMotif], promoters: Promoters) -> list[Kind]:
    """A long RNA element falls into several motifs, so one of them can give the others away."""
    traits = [traits_of(found, promoters) for found in motifs]
    kinds = [_kind(each) for each in traits]
    elements = [t.loci for t, kind in zip(traits, kinds, strict=True) if kind == Kind.RNA_ELEMENT]
    with_element = np.concatenate([np.empty(0, np.int64), *elements])
    for number, each in enumerate(traits):
        could_be_part = kinds[number] in (Kind.REGULATOR, Kind.SIGMA_BOX) and _is_stranded(each)
        if could_be_part and np.isin(each.loci, with_element).mean() > _MOST:
            kinds[number] = Kind.RNA_ELEMENT
    return kinds


def _kind(traits: Traits) -> Kind:
    stranded = _is_stranded(traits)
    surely_stranded = stranded and traits.strand_p_value < _STRAND_P_VALUE
    if traits.flank_identity >= _COPY_IDENTITY or traits.beside_repeat > _MOST:
        return Kind.REPEAT
    if stranded and traits.shared_words >= _SHARED_WORDS and len(traits.loci) > 2:
        return Kind.RNA_ELEMENT
    if traits.in_terminator >= _MOST or (
        surely_stranded and traits.likeness("TTTTTT") > _LIKE_WORD
    ):
        return Kind.TERMINATOR
    if (stranded and _is_ribosome_site(traits)) or _grew_from_ribosome_sites(traits):
        return Kind.RIBOSOME_SITE
    if stranded and traits.periodicity < _DIRECT_REPEAT:
        if surely_stranded and traits.distance > _DEEP_IN_LEADER:
            return Kind.RNA_ELEMENT
        if surely_stranded or _is_minus_ten_box(traits):
            return Kind.SIGMA_BOX
    return Kind.REGULATOR


def _is_stranded(traits: Traits) -> bool:
    """What acts as RNA, or points the polymerase, has a direction; a palindrome has none."""
    return traits.strand_share >= _ONE_STRAND and traits.symmetry < _PALINDROME


def _is_ribosome_site(traits: Traits) -> bool:
    if traits.by_start_codon > _MOST:
        purines = traits.towards_gene[:, [0, 2]].sum(axis=1)
        return bool(np.sort(purines)[-len("AGGAGG") :].mean() > _PURINE_RICH)
    return traits.likeness("AGGAGG") > _LIKE_WORD and traits.periodicity < _DIRECT_REPEAT


def _grew_from_ribosome_sites(traits: Traits) -> bool:
    """Such a motif takes in runs of purines elsewhere too, on either strand."""
    purines = traits.towards_gene[:, [0, 2]].sum(axis=1).mean()
    return traits.by_start_codon >= _MANY and max(purines, 1 - purines) > _RUN_OF_PURINES


def _is_minus_ten_box(traits: Traits) -> bool:
    """Its first, second and last bases matter most; near the gene, they are enough."""
    telling_strand = traits.strand_p_value < _TELLING_P_VALUE
    if telling_strand and traits.distance < _BY_PROMOTER and traits.symmetry < _LOPSIDED:
        return traits.likeness("TANNNT") > _LIKE_WORD
    return traits.likeness("TANNNT") > _LIKE_WORD and traits.likeness("TATAAT") > _SOMEWHAT_LIKE
