# In: DISCOVERIES, which the method's rule file names: one file that holds a Discovery per set, or
# one such file for each of the SEARCH_BATCHES.
# Out: the files under results/<method>/<set>/, and the OUTLINES of the sets.

from dataclasses import asdict

from regulonscope.regulons.regulators.rates import RATES_FILE
from regulonscope.report.settings import shown_settings

OUTLINES = expand(f"work/{CONFIG.method}/outlines/{{batch}}.npz", batch=SEARCH_BATCHES)
SET_FILES = [
    *"motifs.tsv motifs.meme motifs.jaspar motifs.transfac reference_motifs.meme".split(),
    *"sites.bed candidates.bed footprints.bed genes.tsv".split(),
    *"targets.tsv sites.tsv regulators.tsv regulons.tsv".split(),
    *"regulons.bed regulons.gff3 network.tsv".split(),
    *["validation.tsv", "validation_summary.tsv"] * any(EVIDENCE.values()),
]
PAGE_SOURCES = watched([RATES_FILE, *sorted(TEMPLATES.iterdir())])


include: "names.smk"
include: "pangenome.smk"


# A rule for each batch, as a job's outputs cannot be a function of its wildcards.
for batch in SEARCH_BATCHES:
    folders = FOLDERS[batch :: len(SEARCH_BATCHES)]

    rule:
        name:
            f"screen_sets_{batch}"
        input:
            reference=REFERENCE_GENOME,
            named=NAMED_REFERENCE,
            promoters=PROMOTERS,
            pangenome=PANGENOME,
            selections=SELECTIONS,
            discoveries=DISCOVERIES[batch % len(DISCOVERIES)],
        output:
            files=[path for name in SET_FILES for path in per_set(name, folders)],
            reports=[
                report(page, "../report/set.rst", category="Reports", labels={"set": folder})
                for folder, page in zip(folders, per_set("report.html", folders))
            ],
            outlines=OUTLINES[batch],
        log:
            f"logs/{CONFIG.method}/screen_sets/{batch}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=memory(700, per_genome=20, per_list=2 / len(SEARCH_BATCHES)),
            runtime=minutes(10, per_genome=0.1, per_list=0.1 / len(SEARCH_BATCHES)),
        params:
            batches=len(SEARCH_BATCHES),  # with another number, the outlines hold other sets
            settings=shown_settings(CONFIG),
            account=asdict(METHOD.account(CONFIG.method_settings)),
            known_motifs=watched(KNOWN_MOTIFS),
            evidence={key: watched(paths) for key, paths in EVIDENCE.items()},
            page_sources=PAGE_SOURCES,
            code=code("screen_sets.py"),
        script:
            "../scripts/screen_sets.py"
