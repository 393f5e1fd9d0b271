# In: work/genomes/, and perhaps the user's ortholog groups.
# Out: work/orthologs/<relative>.npz and results/orthologs.tsv.


if CONFIG.orthologs:

    rule read_orthologs:
        input:
            reference=REFERENCE_GENOME,
            relative="work/genomes/{genome}.npz",
        output:
            "work/orthologs/{genome}.npz",
        log:
            "logs/read_orthologs/{genome}.log",
        priority: 1
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=memory(1500, per_genome=5),
            runtime=minutes(10),
        params:
            table=watched([CONFIG.orthologs]),
            names=sorted(source.name for source in SOURCES.values()),
            code=code("read_orthologs.py"),
        script:
            "../scripts/read_orthologs.py"

else:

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
            runtime=minutes(10),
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
