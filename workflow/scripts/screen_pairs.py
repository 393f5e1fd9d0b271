import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.files import write_text
from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.methods.pairs.outcome import outcomes
from regulonscope.methods.pairs.results import Analyses
from regulonscope.methods.pairs.study import Study
from regulonscope.report.pairs import publish_set

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    study, settings = load(Study, snakemake.input.study), PairsSettings(**snakemake.params.settings)
    analyses = [each for file in snakemake.input.analyses for each in load(Analyses, file).items]
    folders = {page.parent.name: page.parent for page in map(Path, snakemake.output.reports)}
    own = tuple(cohort for cohort in study.cohorts if cohort.gene_set.folder in folders)
    digests = {}
    for outcome in outcomes(replace(study, cohorts=own), analyses, settings):
        name = outcome.cohort.gene_set.folder
        digests[name] = publish_set(folders[name], outcome, settings)
    write_text(Path(snakemake.output.digests), json.dumps(digests))
