# In: the user's genome files and accessions.
# Out: work/genomes/<name>.npz.


rule download:
    output:
        "work/downloads/{accession}.gbff.gz",
    log:
        "logs/download/{accession}.log",
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(10),
        # As a parameter, another cache folder would download every genome again.
        download_cache=str(CONFIG.ncbi.cache),
    params:
        servers=settings(CONFIG.ncbi, "datasets_url", "eutils_url"),
    script:
        "../scripts/download.py"


rule read_genome:
    input:
        downloads=downloads_of,
        history=HISTORY,
    output:
        "work/genomes/{genome}.npz",
    log:
        "logs/read_genome/{genome}.log",
    priority: lambda wildcards: 2 if wildcards.genome == REFERENCE else 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(10),
    params:
        name=lambda wildcards: SOURCES[wildcards.genome].name,
        genetic_code=CONFIG.genetic_code,
        files=lambda wildcards: watched(SOURCES[wildcards.genome].files),
        code=code("read_genome.py"),
    script:
        "../scripts/read_genome.py"
