# In: the tables of fold changes among the gene sets, and work/<method>/results.npz and screens.npz.
# Out: annotated_table.tsv in the folder of each table's combined set.


rule annotate_tables:
    input:
        reference=REFERENCE_GENOME,
        named=NAMED_REFERENCE,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
        screens=rules.screen.output.screens,
    output:
        [f"results/{CONFIG.method}/{folder}/annotated_table.tsv" for folder in ANNOTATED_FOLDERS],
    log:
        f"logs/{CONFIG.method}/annotate_tables.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_list=0.05),
    params:
        gene_sets=watched(CONFIG.gene_sets),
        cutoffs=settings(CONFIG.differential_expression),
        code=code("annotate_tables.py"),
    script:
        "../scripts/annotate_tables.py"
