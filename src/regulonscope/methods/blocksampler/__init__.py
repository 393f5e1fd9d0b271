"""BlockSampler, BlockAligner and motif delineation (Monsieurs et al. 2006).

Each step's first module leads, and calls the rest:

1. A promoter's conserved blocks: sampling; gibbs, consensus. They make `blocks`.
2. Which blocks are alike: alignment; shuffles, pair_scores, rough_scores, cells.
3. Motifs, each held as a `placement` until it becomes `sites`: discovery; clustering, delineation,
   and, beyond the paper, refinement, profiles, framing, evidence, competition.
"""
