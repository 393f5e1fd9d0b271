# In: work/<method>/results.npz, screens.npz, regulons.npz and validations.npz.
# Out: report.html in each set's folder, and the index of the sets.

from regulonscope.report.settings import shown_settings


rule report:
    input:
        reference=NAMED_REFERENCE,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
        screens=rules.screen.output.screens,
        regulons=rules.screen.output.regulons,
        pangenome=PANGENOME,
        validations=rules.validate_motifs.output.validations,
        # Unless they are asked for, Snakemake overlooks that a run has gained these outputs.
        validation_tables=rules.validate_motifs.output.tables,
    output:
        reports=[
            report(page, "../report/set.rst", category="Reports", labels={"set": folder})
            for folder, page in zip(FOLDERS, per_set("report.html"))
        ],
        table=f"results/{CONFIG.method}/index.tsv",
        page=f"results/{CONFIG.method}/index.html",
        summary=str(SUMMARY_FILE),
    log:
        f"logs/{CONFIG.method}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=25, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.05),
    params:
        settings=shown_settings(CONFIG),
        rates=watched([RATES_FILE]),
        templates=watched(sorted(TEMPLATES.iterdir())),
        code=code("report.py"),
    script:
        "../scripts/report.py"
