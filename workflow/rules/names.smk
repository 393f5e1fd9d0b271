# In: work/genomes/ and work/orthologs/.
# Out: the reference with borrowed names, for every step that shows names.

NAMED_REFERENCE = "work/named_reference.npz"


rule borrow_names:
    input:
        reference=REFERENCE_GENOME,
        relatives=expand("work/genomes/{genome}.npz", genome=RELATIVES),
        orthologs=expand("work/orthologs/{genome}.npz", genome=RELATIVES),
    output:
        genome=NAMED_REFERENCE,
        table="results/borrowed_names.tsv",
    log:
        "logs/borrow_names.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_genome=3),
        runtime=minutes(10),
    params:
        code=code("borrow_names.py"),
    script:
        "../scripts/borrow_names.py"
