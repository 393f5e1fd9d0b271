from typing import TYPE_CHECKING

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.pairs.analysis import analyse
from regulonscope.methods.pairs.results import Analyses
from regulonscope.methods.pairs.study import Study

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    study, settings = load(Study, snakemake.input.study), PairsSettings(**snakemake.params.settings)
    cohorts = study.cohorts[int(snakemake.wildcards.batch) :: snakemake.params.batches]
    trained = (cohort for cohort in cohorts if len(cohort.positives))
    analyses = (analyse(study, cohort, settings, snakemake.params.seed) for cohort in trained)
    save(Analyses(tuple(analyses)), snakemake.output[0])
