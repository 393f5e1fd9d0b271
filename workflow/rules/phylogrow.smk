# In: work/promoters.npz and work/selections.npz.
# Out: the DISCOVERIES. Up to the last rule nothing depends on the gene lists, and every step is
# done twice: for the real promoters and for their decoys.

SIDES = {"real": PROMOTERS, "decoy": "work/phylogrow/decoys.npz"}
FOOTPRINTS = "work/phylogrow/footprints/{side}/{batch}.npz"
ALL_FOOTPRINTS = {f"{s}_footprints": expand(FOOTPRINTS, side=s, batch=BATCHES) for s in SIDES}
SPROUTS = "work/phylogrow/sprouts/{side}/{batch}.npz"
GROWN = "work/phylogrow/motifs/{side}.npz"
START_FROM = [CONFIG.phylogrow.start_from] if CONFIG.phylogrow.start_from else []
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
    threads: panel_threads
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
        **ALL_FOOTPRINTS,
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
        runtime=minutes(10, per_genome=4 / len(BATCHES)),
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
    threads: panel_threads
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
        grown=expand(GROWN, side=SIDES) if CONFIG.phylogrow.seeks_new_motifs else [],
        reference=REFERENCE_GENOME,
    output:
        "work/phylogrow/survey.npz",
    log:
        "logs/phylogrow/judge_motifs.log",
    conda:
        ENVIRONMENT
    threads: panel_threads
    resources:
        mem_mb=memory(900, per_genome=25),
        runtime=minutes(10, per_genome=1),
    params:
        settings=settings(CONFIG.phylogrow),
        start_from=watched(START_FROM),
        code=code("judge_motifs.py"),
    script:
        "../scripts/judge_motifs.py"


rule search_sets:
    input:
        **SIDES,
        **ALL_FOOTPRINTS,
        survey=rules.judge_motifs.output[0],
        selections=SELECTIONS,
    output:
        "work/phylogrow/discoveries/{batch}.npz",
    log:
        "logs/phylogrow/search_sets/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900, per_genome=25),
        runtime=minutes(10, per_genome=1, per_list=0.5 / len(SEARCH_BATCHES)),
    params:
        max_q_value=CONFIG.phylogrow.max_q_value,
        seeks_new_motifs=CONFIG.phylogrow.seeks_new_motifs,
        batches=len(SEARCH_BATCHES),
        code=code("search_sets.py"),
    script:
        "../scripts/search_sets.py"
