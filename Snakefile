# regulonscope: regulatory DNA motifs, and the genes that they control, from related genomes.

from pathlib import Path

from snakemake.utils import min_version

from regulonscope.core.installation import WORKFLOW_ROOT

min_version("9.27")

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))
ROOT = ROOT if ROOT.joinpath("Snakefile").is_file() else WORKFLOW_ROOT  # a module from a git host


include: "workflow/rules/inputs.smk"
include: "workflow/rules/common.smk"


if CONFIG.genome_entries:

    include: f"workflow/rules/{'ready_promoters' if CONFIG.promoters else 'genomes'}.smk"
    include: "workflow/rules/checks.smk"
    include: "workflow/rules/orthologs.smk"
    include: "workflow/rules/promoters.smk"


include: f"workflow/rules/{CONFIG.method}.smk"


if METHOD.account:

    include: "workflow/rules/regulons.smk"
    include: "workflow/rules/report.smk"


include: "workflow/rules/record.smk"


rule all:
    default_target: True
    input:
        rules.check_inputs.output if CONFIG.genome_entries else [],
        MISSING_RESULTS,
        rules.report.output,
        rules.record.output,
