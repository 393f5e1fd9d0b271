"""Discovery per gene: sample, optimise, keep the best if it beats the null, mask it, and again."""

from collections.abc import Iterable, Iterator

import numpy as np

from regulonscope.config.phyloclus import MIN_WIDTH, PhyloclusSettings
from regulonscope.core.arrays import Ints, Sequences, ranges
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.seeds import generator
from regulonscope.methods.phyloclus.alignment import GAP, POSITION, STRAND, Alignment, Gene
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs, Summaries
from regulonscope.methods.phyloclus.optimiser import edge_moves, optimise
from regulonscope.methods.phyloclus.priors import (
    MEAN_BLOCK_WIDTH,
    MEAN_WIDTH,
    PER_SITE,
    as_counts,
    dirichlet_of,
    log_width_prior,
)
from regulonscope.methods.phyloclus.sampler import sample_motifs
from regulonscope.methods.phyloclus.score import Model
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.scanning import text_of
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.site_counts import sequence_weights

PSEUDOSITES = 0.7  # a column's pseudocounts together; they follow the background's composition

Scored = tuple[float, Alignment]


class Finder:
    """Finds motifs of one block, or of two."""

    def __init__(self, promoters: Promoters, settings: PhyloclusSettings, two_blocks: bool) -> None:
        self._promoters, self._present, self._settings = promoters, promoters.present, settings
        self._weights = as_counts(sequence_weights(promoters, settings.weighted))
        self._moves = edge_moves(two_blocks)
        if two_blocks:
            self._splits_and_widths = [(width, 2 * width) for width in settings.block_widths]
            allowed = np.arange(settings.max_gap + 1) >= settings.min_gap
            mean_width, gap_shares = MEAN_BLOCK_WIDTH, allowed / allowed.sum()
        else:
            self._splits_and_widths = [(0, width) for width in settings.widths]
            mean_width, gap_shares = MEAN_WIDTH, np.ones(1)
        letters = (promoters.sequences.lengths[promoters.members] * self._weights).sum(axis=1)
        pseudocounts = PSEUDOSITES * promoters.base_frequencies[REFERENCE]
        dirichlet = dirichlet_of(pseudocounts, letters.max() // MIN_WIDTH)
        self.model = Model(dirichlet, log_width_prior(mean_width), gap_shares)

    def find(self, chosen: Ints, seed: int) -> GeneMotifs:
        """The motifs of those of the chosen promoters that have orthologs."""
        chosen = chosen[self._present[chosen].sum(axis=1) > 1]
        return GeneMotifs.join([motif for each in chosen for motif in self._motifs_of(each, seed)])

    def _motifs_of(self, promoter: int, seed: int) -> Iterator[GeneMotifs]:
        rng = generator(seed, "phyloclus", str(self._promoters.regions.gene_id[promoter]))
        genomes = np.flatnonzero(self._present[promoter])
        gene = self.gene_of(promoter)
        for _ in range(self._settings.max_motifs):
            best = self.best_of(gene, self.candidates(gene, rng))
            if best is None or best[0] <= 0:
                return
            yield _as_gene_motif(*best, gene, promoter, genomes)
            gene = _masked(gene, best[1])

    def gene_of(self, promoter: int) -> Gene:
        promoters, present = self._promoters, self._present[promoter]
        regions = promoters.members[promoter, present]
        text = text_of(promoters.visible, promoters.log_background, regions)
        weights = np.repeat(self._weights[promoter, present], np.diff(text.offsets))
        known = text.letters[: len(weights)] != UNKNOWN
        return Gene(text, weights, 2 * weights[known].sum() / PER_SITE)

    def candidates(self, gene: Gene, rng: np.random.Generator) -> Iterable[Alignment]:
        """The sampler's top motifs for each width and repeat, less those with identical sites."""
        distinct: dict[tuple[int, bytes], Alignment] = {}
        for split, width in self._splits_and_widths * self._settings.repeats:
            runs = sorted(sample_motifs(gene, self.model, split, width, rng), key=lambda r: -r[0])
            found = {(width, a.sites.tobytes()): a for _, a in runs if _is_conserved(a, gene)}
            distinct.update(list(found.items())[: self._settings.top])
        return distinct.values()

    def best_of(self, gene: Gene, candidates: Iterable[Alignment]) -> Scored | None:
        optimised = (optimise(gene, self.model, each, self._moves) for each in candidates)
        conserved = (scored for scored in optimised if _is_conserved(scored[1], gene))
        return max(conserved, key=lambda scored: scored[0], default=None)


def _is_conserved(alignment: Alignment, gene: Gene) -> bool:
    """Whether it has a site in the reference and one in a relative."""
    sites = alignment.sites
    return bool(sites[0, POSITION] < gene.text.offsets[1] <= sites[-1, POSITION])


def _masked(gene: Gene, alignment: Alignment) -> Gene:
    """The number of positions stays, so that the scores of all rounds compare."""
    text, sites = gene.text, alignment.sites
    letters = text.letters.copy()
    letters[ranges(sites[:, POSITION], alignment.width + sites[:, GAP])] = UNKNOWN
    sequences = Sequences(letters, text.offsets)
    room = text_of(sequences, np.zeros(len(letters), np.float32), np.arange(len(sequences))).room
    return gene._replace(text=text._replace(letters=letters, room=room))


def _as_gene_motif(
    score: float, alignment: Alignment, gene: Gene, promoter: int, genomes: Ints
) -> GeneMotifs:
    sites, split, width = alignment
    sequence = np.searchsorted(gene.text.offsets, sites[:, POSITION], side="right") - 1
    return GeneMotifs(
        Summaries(*(np.array([value]) for value in (promoter, split, width, score, len(sites)))),
        Sites(
            promoter=np.full(len(sites), promoter),
            genome=genomes[sequence],
            offset=sites[:, POSITION] - gene.text.offsets[sequence],
            strand=sites[:, STRAND],
            gap=sites[:, GAP],
            probability=np.full(len(sites), np.nan),
        ),
    )
