# In: the user's genome files, accessions and gene lists.
# Out: work/genomes/<name>.npz.
#
# Priorities put these rules first, so that a bad input stops the run before the long steps. Those
# must not depend on the check: a new gene list would then redo the orthologs, and with `ancient`
# Snakemake overlooks the changes that should redo them.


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
        runtime=minutes(10, per_genome=1),
        # As a parameter, another cache folder would download every genome again.
        download_cache=str(CONFIG.ncbi.cache),
    params:
        servers=settings(CONFIG.ncbi, "datasets_url", "eutils_url"),
    script:
        "../scripts/download.py"


rule read_genome:
    input:
        downloads=downloads_of,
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
        runtime=minutes(10, per_genome=1),
    params:
        name=lambda wildcards: SOURCES[wildcards.genome].name,
        genetic_code=CONFIG.genetic_code,
        files=lambda wildcards: watched(SOURCES[wildcards.genome].files),
        code=code("read_genome.py"),
    script:
        "../scripts/read_genome.py"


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
        mem_mb=memory(500),
        runtime=minutes(10, per_genome=1),
    params:
        gene_sets=watched(CONFIG.gene_sets),
        motif_files=watched(KNOWN_MOTIFS + START_FROM),
        regulator=CONFIG.phylogrow.regulator,
        evidence={key: watched(paths) for key, paths in EVIDENCE.items()},
        code=code("check_inputs.py"),
    script:
        "../scripts/check_inputs.py"
