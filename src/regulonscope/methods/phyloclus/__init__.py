"""PHYLOCLUS (Jensen et al. 2005): motifs found per gene, clustered by a Dirichlet process.

Each step's first module leads, and calls the rest:

1. A gene's motifs: footprinting; sampler, optimiser, score, alignment. They make `gene_motifs`.
2. A chain of the clustering: clustering; pools, profiles, moves, shortlist, mixture, log_weights.
3. The answer of all chains: discovery; clusters, cluster_table.

Steps 1 and 2 share `priors`.
"""
