# In: the reference, and the gene lists and other optional inputs.
# Out: only a mark that they can all be read.
#
# Priorities put this rule and those that read the genomes first, so that a bad input stops the run
# before the long steps. Those must not depend on the check: a new gene list would then redo the
# orthologs, and with `ancient` Snakemake overlooks the changes that should redo them.

from itertools import chain

CHECKED_KEYS = "genomes promoters reference gene_sets differential_expression operons known_motifs"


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
        inputs=settings(CONFIG, *CHECKED_KEYS.split(), *EVIDENCE),
        phylogrow=settings(CONFIG.phylogrow, "regulator", "start_from"),
        files=watched(
            chain(CONFIG.gene_sets, OPERONS, KNOWN_MOTIFS, START_FROM, *EVIDENCE.values())
        ),
        code=code("check_inputs.py"),
    script:
        "../scripts/check_inputs.py"
