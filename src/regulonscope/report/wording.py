"""A search's results in plain words."""

import math

import numpy as np

from regulonscope.core.phrases import counted, listing
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.results import Described, Screen, Tier
from regulonscope.regulons.validation.results import Measured, Validated
from regulonscope.report.overlaps import overlapped_by
from regulonscope.report.search import Search

_FIRST_TO_TEST = 3
_FEW_PROMOTERS = 10
_FEW_RELATIVES = 5


def headline(search: Search) -> str:
    findings = len(search.findings)
    if not len(search.gene_set.genes):
        return "This set has no genes, so nothing was searched."
    where = f"in the {counted(len(search.result.selection.promoters), 'promoter')}"
    where += f" of {counted(len(search.gene_set.genes), 'gene')}"
    if not findings:
        return f"No motif {where} is both significant and like a regulator's binding site."
    present = findings - len(search.explaining)
    merely = "is" if present == 1 else "are"
    if not search.explaining:
        return (
            f"No motif is enriched {where}. {counted(present, 'motif')} of the genome {merely}"
            " present, as in many a random list."
        )
    verb = "is significant and looks" if findings == 1 else "are significant and look"
    rest = f" Of these, {present:,} {merely} present but not enriched." if present else ""
    return f"{counted(findings, 'motif')} {where} {verb} like a regulator's binding site.{rest}"


def likeness(motif: Described) -> str:
    if not motif.known_name:
        return ""
    return f"matches {motif.known_name}" if motif.same_as_known else f"resembles {motif.known_name}"


def where_found(search: Search, screen: Screen) -> str:
    names = search.labels(search.targeted_genes(screen))
    if search.whole_genome:
        return f"It lies before {counted(len(names), 'gene')}: {listing(names)}."
    return f"It lies before {len(names):,} of the listed genes or their operons: {listing(names)}."


def support(search: Search, followed: Followed) -> str:
    """How far the relatives and the rest of the genome bear a motif out."""
    motif, screen = followed.described, followed.screen
    listed = np.isin(screen.targets.promoter, search.result.selection.promoters)
    conserved = screen.targets.tier == Tier.CONSERVED
    sentences = [
        f"Relatives keep the site at {(conserved & listed).sum():,} of their"
        f" {counted(int(listed.sum()), 'promoter')}."
    ]
    if motif.standing_in_list == "enriched":
        p_value = motif.found.enrichment_p_value
        rest = "among the tested genes" if len(search.gene_set.background) else "in the genome"
        sentences.append(f"It is commoner in the list than {rest} (p = {p_value:.1g}).")
    elif motif.merely_present:
        sentences.append(
            "It is present but not enriched: a random list may hold as many of its sites,"
            " so it need not explain this one."
        )
    if not listed.all():
        others = search.promoters.regions.gene[screen.targets.promoter[conserved & ~listed]]
        sentences.append(
            f"Outside the list it is in {counted(int((~listed).sum()), 'promoter')}, and conserved"
            + (f" before {listing(search.labels(others))}." if len(others) else " in none.")
        )
    return " ".join(sentences)


def overlap(search: Search, motif: Followed) -> str:
    others = " and ".join(overlapped_by(search, motif)) if motif.described.finding else ""
    return others and f"Most of its sites lie on those of {others}: it may be the same regulator's."


def first_to_test(search: Search, screen: Screen) -> str:
    """The conserved sites that most relatives keep, one per stretch of DNA."""
    targets = screen.targets
    listed = np.isin(targets.promoter, search.result.selection.promoters)
    targets = targets.take(listed & (targets.tier == Tier.CONSERVED))
    targets = targets.take(np.argsort(-targets.holding, kind="stable"))
    firsts = np.unique(search.promoters.locus[targets.promoter], return_index=True)[1]
    targets = targets.take(np.sort(firsts)[:_FIRST_TO_TEST])
    names = search.labels(search.promoters.regions.gene[targets.promoter])
    kept = zip(names, targets.holding, targets.judged, strict=True)
    sites = ", ".join(f"{name} ({holding} of {judged})" for name, holding, judged in kept)
    return f"Test first the sites that most relatives keep: {sites}." if names else ""


def facts(search: Search, motif: Described) -> str:
    found = motif.found
    standard = "significant" if found.significant else "not significant"
    standard += "" if search.whole_genome else " in this list"
    q_value = "" if math.isnan(found.q_value) else f", q = {found.q_value:.2g}"
    known = f" It {likeness(motif)}, the closest known motif." if motif.known_name else ""
    return (
        f"A {motif.status}: {standard} (score {found.score:z.1f}{q_value}), and built from"
        f" {counted(motif.loci, 'locus', 'loci')}. Kind: {motif.kind}.{known}"
    )


def evidence_of(measured: Measured) -> str:
    """One measure of validation."""
    if measured.group:
        what = f"{measured.group}: {measured.units} of its {measured.group_units} units"
    else:
        what = f"= {measured.statistic:.2f}"
    return f"{measured.measure} {what} (p = {measured.p_value:.1g})"


def validation_of(validated: Validated) -> str:
    if not validated.measures:
        return "Its sites lie at too few separate loci to test."
    if not validated.significant:
        return "No outside evidence that was given supports it at p ≤ 0.05."
    return "; ".join(map(evidence_of, validated.significant)) + "."


def cautions(search: Search) -> list[str]:
    """What was left out of a search, or makes it another than the user may think."""
    sentences = []
    if search.permuted:
        sentences.append(
            "This is a control run: each gene was given the relatives' regions of other genes."
            " It shows what is found without conservation, and predicts nothing."
        )
    if unmatched := search.gene_set.unmatched:
        entries = [f"{item.entry} ({item.reason})" for item in unmatched]
        count = counted(len(entries), "entry", "entries")
        sentences.append(f"Left out {count} that no single gene matches: {listing(entries)}.")
    if not search.whole_genome and (names := search.labels(search.genes_without_promoter)):
        count = counted(len(names), "gene")
        sentences.append(f"Left out {count} with no usable promoter: {listing(names)}.")
    return [*sentences, *search.gene_set.notes]


def advice(search: Search) -> list[str]:
    """What to try where nothing explains the genes."""
    tips = []
    promoters = len(search.result.selection.promoters)
    relatives = len(search.promoters.genome_names) - 1
    if search.gene_set.annotated_in:
        tips.append(
            "Change the cut-offs under differential_expression in the config: a list of 20 to 200"
            " genes that respond strongly works best."
        )
    if promoters < _FEW_PROMOTERS:
        tips.append(
            f"Add genes. A motif must recur, and this search had {counted(promoters, 'promoter')}."
        )
    if relatives < _FEW_RELATIVES:
        tips.append(
            f"Add genomes. This run had {counted(relatives, 'relative')}; ten or more species"
            " from the reference's family and order show conserved sites far better."
        )
    else:
        tips.append("Check under Genomes that the relatives are other species, with orthologs.")
    if not search.whole_genome:
        if not search.gene_set.annotated_in:
            tips.append("Search the genes that go up and those that go down as separate lists.")
        tips.append("Set whole_genome to true, and look your genes up in that report.")
    if search.motifs:
        tips.append("Read the candidates below as hints only. Many arise by chance.")
    return tips
