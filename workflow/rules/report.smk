# In: the OUTLINES, and the tables of fold changes among the gene sets.
# Out: the files that span all sets: the index, the GenBank file and those tables, annotated.


rule report:
    input:
        reference=REFERENCE_GENOME,
        named=NAMED_REFERENCE,
        promoters=PROMOTERS,
        outlines=OUTLINES,
    output:
        table=f"results/{CONFIG.method}/index.tsv",
        page=f"results/{CONFIG.method}/index.html",
        genbank=f"results/{CONFIG.method}/regulons.gbk",
        skipped=[f"results/{CONFIG.method}/validation_skipped.tsv"] * any(EVIDENCE.values()),
        annotated=per_set("annotated_table.tsv", ANNOTATED_FOLDERS),
        summary=str(SUMMARY_FILE),
    log:
        f"logs/{CONFIG.method}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_genome=6, per_list=1),
        runtime=minutes(10, per_list=0.01),
    params:
        folders=FOLDERS,
        relatives=len(RELATIVES),
        gene_sets=watched(CONFIG.gene_sets),
        cutoffs=settings(CONFIG.differential_expression),
        page_sources=PAGE_SOURCES,
        code=code("report.py"),
    script:
        "../scripts/report.py"
