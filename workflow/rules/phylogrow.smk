# In: work/promoters.npz and work/selections.npz.
# Out: the DISCOVERIES. Up to the last rule nothing depends on the gene lists, and every step is
# done twice: for the real promoters and for their decoys.

SIDES = {"real": PROMOTERS, "decoy": "work/phylogrow/decoys.npz"}
FOOTPRINTS = "work/phylogrow/footprints/{side}/{batch}.npz"
SPROUTS = "work/phylogrow/sprouts/{side}/{batch}.npz"
GROWN = "work/phylogrow/motifs/{side}.npz"
SEARCH_BATCHES = range(min(CONFIG.batches, len(FOLDERS)))
DISCOVERIES = expand("work/phylogrow/discoveries/{batch}.npz", batch=SEARCH_BATCHES)


rule make_decoys:
    input:
        PROMOTERS,
    output:
        SIDES["decoy"],
    log:
        "logs/phylogrow/make_decoys.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, per_genome=15),
        runtime=minutes(10, per_genome=1),
    params:
        seed=CONFIG.seed,
        code=code("make_decoys.py"),
    script:
        "../scripts/make_decoys.py"


rule find_footprints:
    input:
        list(SIDES.values()),
    output:
        expand(FOOTPRINTS, side=SIDES, allow_missing=True),
    log:
        "logs/phylogrow/find_footprints/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, per_genome=10),
        runtime=minutes(10, per_genome=1),
    params:
        batches=len(BATCHES),
        code=code("find_footprints.py"),
    script:
        "../scripts/find_footprints.py"


rule grow_seeds:
    input:
        **SIDES,
        real_footprints=expand(FOOTPRINTS, side="real", batch=BATCHES),
        decoy_footprints=expand(FOOTPRINTS, side="decoy", batch=BATCHES),
    output:
        real=expand(SPROUTS, side="real", allow_missing=True)[0],
        decoy=expand(SPROUTS, side="decoy", allow_missing=True)[0],
    log:
        "logs/phylogrow/grow_seeds/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(800, per_genome=15),
        runtime=minutes(10, per_genome=1),
    params:
        seeds=CONFIG.phylogrow.seeds,
        batches=len(BATCHES),
        code=code("grow_seeds.py"),
    script:
        "../scripts/grow_seeds.py"


rule merge_motifs:
    input:
        promoters=lambda wildcards: SIDES[wildcards.side],
        sprouts=expand(SPROUTS, batch=BATCHES, allow_missing=True),
    output:
        GROWN,
    log:
        "logs/phylogrow/merge_motifs/{side}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(800, per_genome=20),
        runtime=minutes(10, per_genome=1),
    params:
        code=code("merge_motifs.py"),
    script:
        "../scripts/merge_motifs.py"


rule judge_motifs:
    input:
        **SIDES,
        real_footprints=expand(FOOTPRINTS, side="real", batch=BATCHES),
        decoy_footprints=expand(FOOTPRINTS, side="decoy", batch=BATCHES),
        grown=expand(GROWN, side=SIDES) if CONFIG.phylogrow.seeks_new_motifs else [],
        reference=REFERENCE_GENOME,
        selections=SELECTIONS,
    output:
        "work/phylogrow/discoveries/{batch}.npz",
    log:
        "logs/phylogrow/judge_motifs/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900, per_genome=25),
        runtime=minutes(10, per_genome=1),
    params:
        settings=settings(CONFIG.phylogrow),
        start_from=watched(START_FROM),
        batches=len(SEARCH_BATCHES),
        code=code("judge_motifs.py"),
    script:
        "../scripts/judge_motifs.py"
