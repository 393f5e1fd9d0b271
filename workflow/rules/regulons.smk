# In: DISCOVERIES, which the method's rule file names: files that hold a Discovery per search.
# Out: the tables under results/<method>/<set>/.


rule describe_motifs:
    input:
        reference=REFERENCE_GENOME,
        promoters=PROMOTERS,
        selections=SELECTIONS,
        discoveries=DISCOVERIES,
    output:
        per_set("motifs.tsv"),
        per_set("motifs.meme"),
        per_set("reference_motifs.meme"),
        per_set("sites.bed"),
        per_set("candidates.bed"),
        per_set("footprints.bed"),
        per_set("genes.tsv"),
        results=f"work/{CONFIG.method}/results.npz",
    log:
        f"logs/{CONFIG.method}/describe_motifs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10),
        runtime=minutes(10, per_genome=1),
    params:
        folder=lambda wildcards, output: Path(output[0]).parents[1].as_posix(),
        known_motifs=watched(KNOWN_MOTIFS),
        code=code("describe_motifs.py"),
    script:
        "../scripts/describe_motifs.py"


rule screen:
    input:
        reference=REFERENCE_GENOME,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
    output:
        targets=per_set("targets.tsv"),
        sites=per_set("sites.tsv"),
        screens=f"work/{CONFIG.method}/screens.npz",
    log:
        f"logs/{CONFIG.method}/screen.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=20),
        runtime=minutes(10, per_genome=1),
    params:
        folder=lambda wildcards, output: Path(output[0]).parents[1].as_posix(),
        settings=settings(CONFIG.screening),
        code=code("screen.py"),
    script:
        "../scripts/screen.py"
