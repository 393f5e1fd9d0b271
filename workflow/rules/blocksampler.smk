# In: work/promoters.npz and work/selections.npz.
# Out: under work/blocksampler/, blocks.npz, the conserved blocks; alignments.npz, the sparse matrix
# of their similarities; and the DISCOVERIES.

# Each step gets only the settings that it reads, so that a change redoes no earlier step.
SAMPLING = ["runs", "prior", "seed_width", "max_width", "block_consensus", "weighted"]
ALIGNING = ["weighted", "match_score", "mismatch_penalty", "alignment_p_value"]
DISCOVERIES = expand("work/blocksampler/discoveries/{batch}.npz", batch=SEARCH_BATCHES)


rule sample_blocks:
    input:
        promoters=PROMOTERS,
        selections=SELECTIONS,
    output:
        "work/blocksampler/blocks/{batch}.npz",
    log:
        "logs/blocksampler/sample_blocks/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_genome=10),
        runtime=minutes(10, per_genome=CONFIG.blocksampler.runs / 100 / len(BATCHES)),
    params:
        settings=settings(CONFIG.blocksampler, *SAMPLING),
        seed=CONFIG.seed,
        batches=len(BATCHES),
        code=code("sample_blocks.py"),
    script:
        "../scripts/sample_blocks.py"


rule gather_blocks:
    input:
        expand(rules.sample_blocks.output, batch=BATCHES),
    output:
        "work/blocksampler/blocks.npz",
    log:
        "logs/blocksampler/gather_blocks.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        code=code("gather_blocks.py"),
    script:
        "../scripts/gather_blocks.py"


rule align_blocks:
    input:
        promoters=PROMOTERS,
        selections=SELECTIONS,
        blocks=rules.gather_blocks.output[0],
    output:
        "work/blocksampler/alignments/{batch}.npz",
    log:
        "logs/blocksampler/align_blocks/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, per_genome=10),
        runtime=minutes(10, per_genome=4 / len(BATCHES)),
    params:
        settings=settings(CONFIG.blocksampler, *ALIGNING),
        batches=len(BATCHES),
        code=code("align_blocks.py"),
    script:
        "../scripts/align_blocks.py"


rule gather_alignments:
    input:
        expand(rules.align_blocks.output, batch=BATCHES),
    output:
        "work/blocksampler/alignments.npz",
    log:
        "logs/blocksampler/gather_alignments.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        code=code("gather_alignments.py"),
    script:
        "../scripts/gather_alignments.py"


rule cluster_blocks:
    input:
        promoters=PROMOTERS,
        selections=SELECTIONS,
        blocks=rules.gather_blocks.output[0],
        alignments=rules.gather_alignments.output[0],
    output:
        "work/blocksampler/discoveries/{batch}.npz",
    log:
        "logs/blocksampler/cluster_blocks/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.5 / len(SEARCH_BATCHES)),
    params:
        settings=settings(CONFIG.blocksampler),
        batches=len(SEARCH_BATCHES),
        code=code("cluster_blocks.py"),
    script:
        "../scripts/cluster_blocks.py"
