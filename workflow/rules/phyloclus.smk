# In: work/promoters.npz and work/selections.npz.
# Out: DISCOVERIES and each set's clusters.tsv, by way of the motifs of each gene and the best
# partition of each chain, all under work/phyloclus/.

FINDING = "widths repeats top max_motifs weighted block_widths min_gap max_gap".split()
POOLING = "weighted two_blocks cluster_width cluster_block_width concentration sweeps".split()
DISCOVERIES = ["work/phyloclus/discoveries.npz"]
GENE_MOTIFS = expand(
    "work/phyloclus/gene_motifs/{blocks}_{batch}.npz",
    blocks=[1] if CONFIG.phyloclus.two_blocks == "none" else [1, 2],
    batch=BATCHES,
)


wildcard_constraints:
    blocks="[12]",
    chain=r"\d+",


rule find_gene_motifs:
    input:
        promoters=PROMOTERS,
        selections=SELECTIONS,
    output:
        "work/phyloclus/gene_motifs/{blocks}_{batch}.npz",
    log:
        "logs/phyloclus/find_gene_motifs/{blocks}_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_genome=10),
        runtime=minutes(10, per_genome=10 / len(BATCHES)),
    params:
        settings=settings(CONFIG.phyloclus, *FINDING),
        seed=CONFIG.seed,
        batches=len(BATCHES),
        code=code("find_gene_motifs.py"),
    script:
        "../scripts/find_gene_motifs.py"


rule cluster_gene_motifs:
    input:
        promoters=PROMOTERS,
        selections=SELECTIONS,
        gene_motifs=GENE_MOTIFS,
    output:
        "work/phyloclus/chains/{chain}.npz",
    log:
        "logs/phyloclus/cluster_gene_motifs/{chain}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(15, per_genome=1, per_list=0.2),
    params:
        settings=settings(CONFIG.phyloclus, *POOLING),
        seed=CONFIG.seed,
        code=code("cluster_gene_motifs.py"),
    script:
        "../scripts/cluster_gene_motifs.py"


rule compare_chains:
    input:
        reference=REFERENCE_GENOME,
        promoters=PROMOTERS,
        selections=SELECTIONS,
        gene_motifs=GENE_MOTIFS,
        chains=expand(rules.cluster_gene_motifs.output, chain=range(CONFIG.phyloclus.chains)),
    output:
        discoveries=DISCOVERIES[0],
        tables=per_set("clusters.tsv"),
    log:
        "logs/phyloclus/compare_chains.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_genome=0.2, per_list=0.1),
    params:
        settings=settings(CONFIG.phyloclus),
        code=code("compare_chains.py"),
    script:
        "../scripts/compare_chains.py"
