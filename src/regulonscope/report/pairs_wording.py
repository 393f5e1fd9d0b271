"""The sentences of the pairs report, and of the summary that ends its run."""

from collections.abc import Sequence

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.phrases import counted, listing, percent
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.outcome import Outcome
from regulonscope.methods.pairs.pairing import ANY_ORIENTATION, Pair
from regulonscope.methods.pairs.results import Analysis, SignificantPair

_NAMES_OF_A_GROUP = 3
_SUMMARY_PAIRS = 3
_FEW_POSITIVES = 15


def short_name(factor: Factor) -> str:
    names = factor.name.split("/")
    return "/".join(names[:_NAMES_OF_A_GROUP]) + "/..." * (len(names) > _NAMES_OF_A_GROUP)


def pair_text(pair: Pair, factors: Sequence[Factor]) -> str:
    orientation = pair.orientation(factors)
    link = "then" if orientation == "same strand" else "and"
    gaps = f"{pair.min_gap} to {pair.max_gap}" if pair.min_gap < pair.max_gap else pair.min_gap
    return (
        f"{short_name(factors[pair.first])} {link} {short_name(factors[pair.second])},"
        f" {orientation}{' orientation' * (orientation == ANY_ORIENTATION)}, {gaps} bp apart"
    )


def explanation(pair: SignificantPair) -> str:
    if pair.spacing_matters:
        return "spacing matters"
    return "beats each factor alone" if pair.beats_singles else "one factor may explain it"


def leading_pairs(analysis: Analysis) -> list[SignificantPair]:
    """Those that beat their factors come first."""
    return sorted(analysis.pairs, key=lambda each: not (each.beats_singles or each.spacing_matters))


def pairs_headline(analysis: Analysis) -> str:
    tested = f"of the {analysis.types_tested:,} tested"
    if not analysis.pairs:
        return f"No pair {tested} is significant."
    beating = sum(each.beats_singles for each in analysis.pairs)
    return (
        f"{counted(len(analysis.pairs), 'significant pair')} {tested}; {beating or 'none'}"
        f" {'beat their' if beating > 1 else 'beats its'} two factors taken singly."
    )


def model_headline(outcome: Outcome, settings: PairsSettings) -> str:
    analysis, matches = outcome.analysis, outcome.screen.matches
    if not analysis and not settings.model:
        return "This set was not searched."
    matching = f"{matches.sum():,} of {counted(len(matches), 'gene')}"
    if not analysis:
        text = f"The saved model of '{outcome.model.trained_on}' matches {matching}"
        listed = matches[outcome.cohort.gene_set.genes]
        return (
            text + f", and {listed.sum():,} of the {len(listed):,} listed" * bool(len(listed)) + "."
        )
    if not analysis.model:
        return f"No model meets the constraints: {failure(analysis, settings)}."
    rates = analysis.model_rates
    verdict = "A significant model" if outcome.model.significant else "A model that may be chance"
    return (
        f"{verdict} matches {percent(rates.held_out_positives)} of held-out positives and"
        f" {percent(rates.held_out_negatives)} of held-out negatives ({percent(rates.positives)}"
        f" and {percent(rates.negatives)} in training), and {matching} in all."
    )


def failure(analysis: Analysis, settings: PairsSettings) -> str:
    """The first constraint that no common pair met, and why no couple took its place."""
    reasons = [
        f"no pair passes the t-test (t_test_p_value, {settings.t_test_p_value:g})",
        "no pair that passes the t-test is in every seed and its ortholog (seeds)",
        f"no enriched pair is in {percent(settings.min_positives)} of the positives"
        " (C1, min_positives)",
        f"every pair in enough positives is also in over {percent(settings.max_negatives)} of the"
        " negatives (C2, max_negatives)",
        "no common pair survives leaving out each seed in turn",
    ]
    found, robust = analysis.couples_found
    if robust:
        couples = "no complementary pairs were added (max_couples)"
    elif found:
        couples = "no complementary pairs survive leaving out each seed"
    else:
        couples = "no two pairs are complementary (C3 to C5)"
    return f"{reasons[analysis.funnel.tolist().index(0)]}, and {couples}"


def cautions(outcome: Outcome, settings: PairsSettings) -> list[str]:
    cohort, study, said = outcome.cohort, outcome.study, list(outcome.cohort.gene_set.notes)
    if outcome.model.rules and not outcome.model.significant:
        cause = _why_not_significant(outcome.analysis)
        said.append(f"This model is not significant: {cause}. Do not plan work on its matches.")
    if unmatched := [f"{each.entry} ({each.reason})" for each in cohort.gene_set.unmatched]:
        said.append(
            f"Left out, {counted(len(unmatched), 'entry', 'entries')}: {listing(unmatched)}."
        )
    if not outcome.analysis:
        return said
    if repeated := study.library.genes[outcome.roles == "listed"].tolist():
        said.append(
            "Left out, as another positive has much the same promoter or no base is known:"
            f" {listing(repeated)}."
        )
    if len(cohort.positives) < _FEW_POSITIVES:
        said.append(f"With {len(cohort.positives)} positives, only a strong pair can be detected.")
    if settings.seeds and not len(cohort.seeds):
        said.append("No seed is in this list, so it was searched without seeds.")
    if mismatch := cohort.mismatch:
        said.append(
            f"The negatives differ from the positives in {mismatch}, which alone can make pairs"
            " significant."
        )
    return said


def _why_not_significant(analysis: Analysis | None) -> str:
    if not analysis:
        return "it was not when it was trained"
    if analysis.model_is_borderline:
        return "its tests are too close to call, which a longer list may settle"
    if analysis.model_beats_chance:
        return "on held-out genes it is not clearly better than chance"
    return "a search this wide can fit a random list as well"


def summary(outcome: Outcome, settings: PairsSettings) -> list[str]:
    lines = []
    if analysis := outcome.analysis:
        lines.append(pairs_headline(analysis))
        lines += [
            f"  {pair_text(each.pair, outcome.study.factors)}"
            f" (q = {each.q_value:.2g}; {explanation(each)})"
            for each in leading_pairs(analysis)[:_SUMMARY_PAIRS]
        ]
    lines += [model_headline(outcome, settings), *cautions(outcome, settings)]
    return [f"{outcome.cohort.gene_set.name}:", *(f"  {line}" for line in lines)]
