# In: the user's promoters or work/promoters.npz, the gene lists, and matrices or a saved model.
# Out: every file of results/pairs/. This method finds no motifs, so it shares no later step.

PAIRS = CONFIG.pairs
PAIRS_FILES = [PAIRS.negatives, PAIRS.ortholog_promoters, PAIRS.orthologs, *PAIRS.matrix_files]
PAIRS_BATCHES = range(0 if PAIRS.model else min(CONFIG.batches, len(FOLDERS)))
PAIRS_TABLES = ["pairs", "constrained", "matches", "sites", "genes"]


if not PAIRS_FASTA:

    include: "names.smk"


rule prepare_pairs:
    input:
        **({} if PAIRS_FASTA else {"promoters": PROMOTERS, "reference": NAMED_REFERENCE}),
        history=HISTORY,
    output:
        "work/pairs/study.npz",
    log:
        "logs/pairs/prepare_pairs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(2000, per_genome=10, per_list=1),
        runtime=minutes(10, per_list=0.05),
    params:
        settings=settings(PAIRS),
        seed=CONFIG.seed,
        whole_genome=CONFIG.searches_genome,
        promoters=watched(PAIRS_FASTA),
        gene_sets=watched(CONFIG.gene_sets),
        cutoffs=settings(CONFIG.differential_expression),
        files=watched(filter(None, [*PAIRS_FILES, PAIRS.model])),
        code=code("prepare_pairs.py"),
    script:
        "../scripts/prepare_pairs.py"


rule search_pairs:
    input:
        study=rules.prepare_pairs.output[0],
    output:
        "work/pairs/analyses/{batch}.npz",
    log:
        "logs/pairs/search_pairs/{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(10, per_list=5 / max(1, len(PAIRS_BATCHES))),
    params:
        settings=settings(PAIRS),
        seed=CONFIG.seed,
        batches=len(PAIRS_BATCHES),
        code=code("search_pairs.py"),
    script:
        "../scripts/search_pairs.py"


rule report:
    input:
        study=rules.prepare_pairs.output[0],
        analyses=expand(rules.search_pairs.output, batch=PAIRS_BATCHES),
    output:
        reports=[
            report(page, "../report/set.rst", category="Reports", labels={"set": folder})
            for page, folder in zip(per_set("report.html"), FOLDERS)
        ],
        models=per_set("model.yaml"),
        tables=[path for name in PAIRS_TABLES for path in per_set(f"{name}.tsv")],
        table="results/pairs/index.tsv",
        page="results/pairs/index.html",
        summary=str(SUMMARY_FILE),
    log:
        "logs/pairs/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(2000, per_list=2),
        runtime=minutes(10, per_list=0.5),
    params:
        settings=settings(PAIRS),
        templates=watched(sorted(TEMPLATES.iterdir())),
        code=code("report_pairs.py"),
    script:
        "../scripts/report_pairs.py"
