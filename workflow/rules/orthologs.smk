# In: work/genomes/.
# Out: work/orthologs/<relative>.npz and results/orthologs.tsv.


rule find_orthologs:
    input:
        reference=REFERENCE_GENOME,
        relative="work/genomes/{genome}.npz",
    output:
        "work/orthologs/{genome}.npz",
    log:
        "logs/find_orthologs/{genome}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1500),
        runtime=minutes(10, per_genome=1),
    params:
        max_evalue=CONFIG.ortholog_evalue,
        code=code("find_orthologs.py"),
    script:
        "../scripts/find_orthologs.py"


rule tabulate_orthologs:
    input:
        reference=REFERENCE_GENOME,
        relatives=expand("work/genomes/{genome}.npz", genome=RELATIVES),
        orthologs=expand("work/orthologs/{genome}.npz", genome=RELATIVES),
    output:
        "results/orthologs.tsv",
    log:
        "logs/tabulate_orthologs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_genome=20),
        runtime=minutes(10, per_genome=1),
    params:
        code=code("tabulate_orthologs.py"),
    script:
        "../scripts/tabulate_orthologs.py"
