# In: work/genomes/ and work/orthologs/. Nothing here depends on the gene lists.
# Out: the ortholog groups of all genes, those that the reference lacks included.

PANGENOME = "work/pangenome.npz"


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
