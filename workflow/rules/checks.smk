# In: the reference, and the gene lists and other optional inputs.
# Out: only a mark that they can all be read.
#
# Priorities put this rule and those that read the genomes first, so that a bad input stops the run
# before the long steps. Those must not depend on the check: a new gene list would then redo the
# orthologs, and with `ancient` Snakemake overlooks the changes that should redo them.

CHECKED_KEYS = [
    *"genomes promoters reference gene_sets whole_genome differential_expression".split(),
    *["operons", "known_motifs", *EVIDENCE, "method", CONFIG.method],
]


rule check_inputs:
    input:
        reference=REFERENCE_GENOME,
    output:
        touch("work/inputs_checked"),
    log:
        "logs/check_inputs.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_list=1),
        runtime=minutes(10, per_list=0.05),
    params:
        inputs=settings(CONFIG, *CHECKED_KEYS),
        files=watched(
            path
            for role, paths in INPUT_FILES.items()
            if role.partition(".")[0] in CHECKED_KEYS
            for path in paths
        ),
        code=code("check_inputs.py"),
    script:
        "../scripts/check_inputs.py"
