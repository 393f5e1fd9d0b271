# In: work/genomes/ and work/orthologs/. Nothing here depends on the gene lists.
# Out: the reference with borrowed names, for all that shows names, and the ortholog groups.

NAMED_REFERENCE = "work/named_reference.npz"
PANGENOME = "work/pangenome.npz"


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


rule group_genes:
    input:
        reference=NAMED_REFERENCE,
        relatives=expand("work/genomes/{genome}.npz", genome=RELATIVES),
        orthologs=expand("work/orthologs/{genome}.npz", genome=RELATIVES),
    output:
        pangenome=PANGENOME,
        table="results/accessory_groups.tsv",
    log:
        "logs/group_genes.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=15),
        runtime=minutes(10, per_genome=1),
    params:
        max_evalue=CONFIG.ortholog_evalue,
        code=code("group_genes.py"),
    script:
        "../scripts/group_genes.py"
