"""Who may bind a motif, in plain words. A guess is never named without its measured rate."""

from regulonscope.core.arrays import NONE
from regulonscope.core.phrases import counted
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.regulators.guesses import Candidates, Guess, Likeness, Strength
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.regulons.results import Described, Kind
from regulonscope.report.search import Search

_CLAIMS = {
    Strength.KNOWN: "By a known motif, the likely regulator is {}",
    Strength.STRONG: "On strong evidence, the likely regulator is {}",
    Strength.MODERATE: "On moderate evidence, the regulator may be {}",
    Strength.TENTATIVE: "If this motif is real, its regulator may be {}",
}


def verdict(search: Search, motif: Followed) -> str:
    guess = motif.guess
    if not len(guess.candidates):
        return _why_none(search, motif.described)
    gene = guess.candidates.gene[0]
    name, product = label_of(gene, search.genes), search.genes.product[gene]
    if guess.strength == Strength.WEAK:
        return f"No regulator stands out. The first of the weak guesses is {name}."
    claim = _CLAIMS[Strength(guess.strength)].format(f"{name}, {product}" if product else name)
    rivals = " and ".join(search.labels(guess.contenders[1:]))
    close = f" The evidence for {rivals} comes close." if rivals else ""
    return f"{claim}: {reasons(guess.candidates, 0)}.{close}"


def track_record(guess: Guess) -> str:
    if not len(guess.candidates):
        return ""
    rate = stated_rate(guess.strength)
    sentence = f"In tests on known regulators, {rate} of such guesses were right."
    if guess.strength == Strength.KNOWN:
        return f"{sentence} That flatters: those matrices were built from the true sites."
    return sentence


def reasons(candidates: Candidates, row: int) -> str:
    said = []
    if likeness := Likeness(candidates.likeness[row]):
        said.append(f"the motif {likeness.label} its known one")
    away, near = candidates.genes_away[row], candidates.near_in[row]
    if away != NONE:
        distance = f"{counted(away, 'gene')} from " if away else ""
        said.append(f"its gene is {distance}a target")
    if near:
        relatives = counted(candidates.with_gene[row], "relative")
        said.append(f"its ortholog is a target or beside one in {near} of {relatives}")
    if lost := candidates.lost_together[row]:
        said.append(f"it is missing, and so are most sites, in {counted(lost, 'relative')}")
    if orphaned := candidates.sites_without[row]:
        said.append(f"but the sites are kept without it in {counted(orphaned, 'relative')}")
    return "; ".join(said) or "its ortholog lies a few genes from a target in some relatives"


def _why_none(search: Search, motif: Described) -> str:
    if motif.kind not in (Kind.REGULATOR, Kind.SIGMA_BOX):
        return "No regulator is sought for a motif of this kind."
    if not search.pangenome.regulator_likeness.any():
        return (
            "No regulator can be suggested, as no gene of this run is annotated as one."
            " Add an annotated genome, or give known_motifs."
        )
    return "Nothing in the genomes points to a regulator."
