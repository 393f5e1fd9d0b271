# In: work/genomes/ and work/orthologs/. Nothing here depends on the gene lists.
# Out: the ortholog groups of all genes, those that the reference lacks included.

PANGENOME = "work/pangenome.npz"


rule group_proteins:
    input:
        unpack(parts_to_group),
        history=HISTORY,
    output:
        FOUNDERS,
    log:
        "logs/group_proteins/{relatives}.log",
    conda:
        ENVIRONMENT
    threads: lambda wildcards: 1 + len(relatives_in(wildcards)) // 100
    resources:
        mem_mb=memory(1000, per_genome=4),
        runtime=minutes(10, per_genome=0.2),
    params:
        max_evalue=CONFIG.ortholog_evalue,
        code=code("group_proteins.py"),
    script:
        "../scripts/group_proteins.py"


rule group_genes:
    input:
        reference=NAMED_REFERENCE,
        relatives=expand("work/genomes/{genome}.npz", genome=RELATIVES),
        orthologs=expand("work/orthologs/{genome}.npz", genome=RELATIVES),
        founders=FOUNDERS.format(relatives=f"1-{len(RELATIVES)}"),
    output:
        pangenome=PANGENOME,
        table="results/accessory_groups.tsv",
    log:
        "logs/group_genes.log",
    priority: -1  # only the last steps need it, so it waits for a core that has nothing else to do
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, per_genome=5),
        runtime=minutes(10, per_genome=0.1),
    params:
        code=code("group_genes.py"),
    script:
        "../scripts/group_genes.py"
