# In: work/genomes/, work/orthologs/, the gene lists, and perhaps operons.
# Out: work/promoters.npz, the upstream sets, and work/selections.npz, those of each search.

PROMOTERS = "work/promoters.npz"
SELECTIONS = "work/selections.npz"


rule build_promoters:
    input:
        reference=REFERENCE_GENOME,
        relatives=expand("work/genomes/{genome}.npz", genome=RELATIVES),
        orthologs=expand("work/orthologs/{genome}.npz", genome=RELATIVES),
    output:
        PROMOTERS,
    log:
        "logs/build_promoters.log",
    conda:
        ENVIRONMENT
    threads: panel_threads
    resources:
        mem_mb=memory(700, per_genome=20),
        runtime=minutes(10, per_genome=1),
    params:
        settings=settings(CONFIG.regions),
        operons=watched(OPERONS),
        permutation_seed=CONFIG.seed if CONFIG.permute_orthologs else None,
        code=code("build_promoters.py"),
    script:
        "../scripts/build_promoters.py"


rule select_promoters:
    input:
        reference=REFERENCE_GENOME,
        promoters=PROMOTERS,
    output:
        SELECTIONS,
    log:
        "logs/select_promoters.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_genome=10, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.05),
    params:
        whole_genome=CONFIG.searches_genome,
        gene_sets=watched(CONFIG.gene_sets),
        cutoffs=settings(CONFIG.differential_expression),
        code=code("select_promoters.py"),
    script:
        "../scripts/select_promoters.py"
