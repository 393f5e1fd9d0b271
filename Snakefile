# regulonscope: regulatory DNA motifs, and the genes that they control, from related genomes.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))


include: "workflow/rules/inputs.smk"
include: "workflow/rules/common.smk"


if not CONFIG.promoters:

    include: "workflow/rules/genomes.smk"
    include: "workflow/rules/orthologs.smk"
    include: "workflow/rules/promoters.smk"


include: f"workflow/rules/{CONFIG.method}.smk"


if CONFIG.method != "pairs":

    include: "workflow/rules/regulons.smk"
    include: "workflow/rules/validation.smk"
    include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        [] if CONFIG.promoters else [rules.check_inputs.output, rules.tabulate_orthologs.output],
        rules.report.output,
