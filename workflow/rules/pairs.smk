# In: the user's promoters or work/promoters.npz, the gene lists, and matrices or a saved model.
# Out: every file of results/pairs/. This method finds no motifs, so it shares no later step.

PAIRS = CONFIG.pairs
PAIRS_FASTA = [CONFIG.pairs_fasta] if CONFIG.pairs_fasta else []
PAIRS_FILES = [PAIRS.negatives, PAIRS.ortholog_promoters, PAIRS.orthologs, *PAIRS.matrix_files]
PAIRS_SET_FILES = "model.yaml pairs.tsv constrained.tsv matches.tsv sites.tsv genes.tsv".split()
DIGESTS = expand("work/pairs/digests/{batch}.json", batch=SEARCH_BATCHES)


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
        runtime=minutes(10, per_list=5 / len(SEARCH_BATCHES)),
    params:
        settings=settings(PAIRS),
        seed=CONFIG.seed,
        batches=len(SEARCH_BATCHES),
        code=code("search_pairs.py"),
    script:
        "../scripts/search_pairs.py"


# A rule for each batch, as a job's outputs cannot be a function of its wildcards.
for batch in SEARCH_BATCHES:
    folders = FOLDERS[batch :: len(SEARCH_BATCHES)]

    rule:
        name:
            f"screen_pairs_{batch}"
        input:
            study=rules.prepare_pairs.output[0],
            analyses=[] if PAIRS.model else expand(rules.search_pairs.output, batch=batch),
        output:
            files=[path for name in PAIRS_SET_FILES for path in per_set(name, folders)],
            reports=[
                report(page, "../report/set.rst", category="Reports", labels={"set": folder})
                for folder, page in zip(folders, per_set("report.html", folders))
            ],
            digests=DIGESTS[batch],
        log:
            f"logs/pairs/screen_pairs/{batch}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=memory(3000),
            runtime=minutes(10, per_list=0.5 / len(SEARCH_BATCHES)),
        params:
            settings=settings(PAIRS),
            templates=watched(sorted(TEMPLATES.iterdir())),
            code=code("screen_pairs.py"),
        script:
            "../scripts/screen_pairs.py"


rule report:
    input:
        DIGESTS,
    output:
        table="results/pairs/index.tsv",
        page="results/pairs/index.html",
        summary=str(SUMMARY_FILE),
    log:
        "logs/pairs/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        folders=FOLDERS,
        templates=watched(sorted(TEMPLATES.iterdir())),
        code=code("report_pairs.py"),
    script:
        "../scripts/report_pairs.py"
