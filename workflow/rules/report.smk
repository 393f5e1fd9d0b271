# In: work/<method>/results.npz, screens.npz and validations.npz.
# Out: report.html in each set's folder, and the index of the sets.

# Those that bear on the results, whatever the method.
SHARED_SETTINGS = ("method", "seed", "genetic_code", "ortholog_evalue", "regions", "screening")


rule report:
    input:
        reference=NAMED_REFERENCE,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
        screens=rules.screen.output.screens,
        regulons=rules.screen.output.regulons,
        pangenome=PANGENOME,
        exports=rules.export_regulons.output,
        validations=rules.validate_motifs.output.validations,
        # Unless they are asked for, Snakemake overlooks that a run has gained these outputs.
        validation_tables=rules.validate_motifs.output.tables,
    output:
        reports=per_set("report.html"),
        table=f"results/{CONFIG.method}/index.tsv",
        page=f"results/{CONFIG.method}/index.html",
        summary=str(SUMMARY_FILE),
    log:
        f"logs/{CONFIG.method}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=20),
        runtime=minutes(10, per_genome=1),
    params:
        settings=settings(CONFIG, *SHARED_SETTINGS, "permute_orthologs", CONFIG.method),
        templates=watched(sorted(TEMPLATES.iterdir())),
        code=code("report.py"),
    script:
        "../scripts/report.py"
