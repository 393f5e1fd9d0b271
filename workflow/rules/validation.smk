# In: work/<method>/results.npz, and the tables of categories, regulons and expression, if any.
# Out: work/<method>/validations.npz and, with any such table, validation.tsv in each set's folder.

VALIDATION_TABLES = [
    *per_set("validation.tsv"),
    *per_set("validation_summary.tsv"),
    f"results/{CONFIG.method}/validation_skipped.tsv",
]


rule validate_motifs:
    input:
        reference=REFERENCE_GENOME,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
    output:
        tables=VALIDATION_TABLES if any(EVIDENCE.values()) else [],
        validations=f"work/{CONFIG.method}/validations.npz",
    log:
        f"logs/{CONFIG.method}/validate_motifs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.05),
    params:
        folder=lambda wildcards, output: results_beside(output.validations),
        evidence={key: watched(paths) for key, paths in EVIDENCE.items()},
        seed=CONFIG.seed,
        code=code("validate_motifs.py"),
    script:
        "../scripts/validate_motifs.py"
