# In: the user's FASTA files of promoters.
# Out: work/genomes/<name>.npz, as if they were genomes, and results/promoters.fasta.


rule read_promoters:
    input:
        history=HISTORY,
    output:
        "work/genomes/{genome}.npz",
    log:
        "logs/read_promoters/{genome}.log",
    priority: lambda wildcards: 2 if wildcards.genome == REFERENCE else 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1500),
        runtime=minutes(10),
    params:
        name=lambda wildcards: SOURCES[wildcards.genome].name,
        files=lambda wildcards: watched(SOURCES[wildcards.genome].files),
        code=code("read_promoters.py"),
    script:
        "../scripts/read_promoters.py"


rule write_promoters:
    input:
        REFERENCE_GENOME,
    output:
        "results/promoters.fasta",
    log:
        "logs/write_promoters.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(10),
    params:
        code=code("write_promoters.py"),
    script:
        "../scripts/write_promoters.py"
