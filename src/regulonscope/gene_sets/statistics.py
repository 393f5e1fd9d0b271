"""Which statistic a column's title stands for, as DESeq2, edgeR, limma and their users write it."""

import re
from dataclasses import dataclass
from enum import Enum


class Statistic(Enum):
    LOG2_CHANGE = "log2 fold change"
    FOLD_CHANGE = "fold change"
    ADJUSTED_P = "adjusted p-value"
    RAW_P = "raw p-value"


@dataclass(frozen=True)
class Title:
    statistic: Statistic
    rest: str  # such as the comparison in `heat_vs_control.padj`


def _pattern(words: str) -> re.Pattern[str]:
    """Whole words in any case, where a space stands for any punctuation or none."""
    return re.compile(rf"(?<![a-z])({words})(?![a-z])".replace(" ", r"[\W_]{0,3}"), re.IGNORECASE)


_FOLD = "(fold changes?|fc)"
_P_VALUE = "p (values?|vals?)"
_ADJUSTED = "(adj|adjust|adjusted|corr|corrected|fdr|bh|bonferroni|holm)"
_UNADJUSTED = "(raw|nominal|(un|non|not) (adj|adjusted|corrected))"
_P = f"({_P_VALUE}|p)"
# The first that fits decides: "unadjusted p" also fits the next, and "adj.P.Val" the last.
_PATTERNS = (
    (Statistic.RAW_P, _pattern(f"{_UNADJUSTED} {_P}|{_P} {_UNADJUSTED}")),
    (Statistic.ADJUSTED_P, _pattern(f"({_ADJUSTED} )+{_P}|{_P}( {_ADJUSTED})+")),
    (Statistic.ADJUSTED_P, _pattern("[qs] (values?|vals?)|fdr|fwer|false discovery rate|^(q|bh)$")),
    (Statistic.RAW_P, _pattern(f"{_P_VALUE}|^p$")),
    (Statistic.LOG2_CHANGE, _pattern(f"log 2? ({_FOLD}|fold|ratio)|{_FOLD} log 2?|l2?fc")),
    (Statistic.FOLD_CHANGE, _pattern(f"{_FOLD}|^fold$")),
)
# What makes a column something else, such as a standard error or -log10(p).
_DERIVED = _pattern("se|sd|err|error|stderr|ci|abs|absolute|rank|(neg|minus|n|m)? (log|lg|ln)")
_LONGEST_TITLE = 200


def statistic_of(title: str) -> Title | None:
    if len(title) > _LONGEST_TITLE or title.startswith("|"):
        return None
    for statistic, pattern in _PATTERNS:
        if found := pattern.search(title):
            before, after = title[: found.start()], title[found.end() :]
            rest = "_".join(re.findall(r"[^\W_]+", f"{before} {after}"))
            return None if _DERIVED.search(rest) else Title(statistic, rest)
    return None
