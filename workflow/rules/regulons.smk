# In: DISCOVERIES, which the method's rule file names: files that hold a Discovery per search.
# Out: the tables under results/<method>/<set>/, and the exports.

from regulonscope.regulons.regulators.rates import RATES_FILE


include: "names.smk"
include: "pangenome.smk"


rule describe_motifs:
    input:
        reference=NAMED_REFERENCE,
        promoters=PROMOTERS,
        selections=SELECTIONS,
        discoveries=DISCOVERIES,
    output:
        per_set("motifs.tsv"),
        per_set("motifs.meme"),
        per_set("motifs.jaspar"),
        per_set("motifs.transfac"),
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
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.05),
    params:
        folder=lambda wildcards, output: Path(output[0]).parents[1].as_posix(),
        known_motifs=watched(KNOWN_MOTIFS),
        code=code("describe_motifs.py"),
    script:
        "../scripts/describe_motifs.py"


rule screen:
    input:
        reference=NAMED_REFERENCE,
        promoters=PROMOTERS,
        pangenome=PANGENOME,
        results=rules.describe_motifs.output.results,
    output:
        targets=per_set("targets.tsv"),
        sites=per_set("sites.tsv"),
        regulators=per_set("regulators.tsv"),
        states=per_set("regulons.tsv"),
        screens=f"work/{CONFIG.method}/screens.npz",
        regulons=f"work/{CONFIG.method}/regulons.npz",
    log:
        f"logs/{CONFIG.method}/screen.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=25, per_list=1),
        runtime=minutes(10, per_genome=1, per_list=0.05),
    params:
        folder=lambda wildcards, output: Path(output[0]).parents[1].as_posix(),
        settings=settings(CONFIG.screening),
        rates=watched([RATES_FILE]),
        code=code("screen.py"),
    script:
        "../scripts/screen.py"


rule export_regulons:
    input:
        reference=NAMED_REFERENCE,
        promoters=PROMOTERS,
        results=rules.describe_motifs.output.results,
        screens=rules.screen.output.screens,
        regulons=rules.screen.output.regulons,
    output:
        per_set("regulons.bed"),
        per_set("regulons.gff3"),
        per_set("network.tsv"),
        # One for all sets: each would be another copy of the genome.
        genbank=f"results/{CONFIG.method}/regulons.gbk",
    log:
        f"logs/{CONFIG.method}/export_regulons.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_genome=10, per_list=1),
        runtime=minutes(10, per_list=0.05),
    params:
        code=code("export_regulons.py"),
    script:
        "../scripts/export_regulons.py"
