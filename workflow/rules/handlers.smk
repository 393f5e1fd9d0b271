# What happens when a run starts and ends.

import atexit
import time

from regulonscope.core.leftovers import remove_scratch_files
from regulonscope.core.steps import WARNING, logged_mistakes
from regulonscope.report.summary import closing_words
from regulonscope.running.cache import require_writable_cache

STARTED = time.time()
UNREACHED_JOB_RATE = 100  # a second, on one machine; it is Snakemake's default limit


onstart:
    # To limit the rate of jobs, Snakemake 9.27 starts a timer per finished job, and each then
    # reviews all waiting jobs once a second. With 140 genomes that takes a fifth of a core.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if workflow.local_exec and limit and limit.max_jobs / limit.timespan >= UNREACHED_JOB_RATE:
        workflow.scheduler.job_rate_limiter = None
    if not workflow.touch:
        with plain_errors():
            prepare_folder(
                [job for job in workflow.dag.needrun_jobs() if job.rule in OUR_RULES]
            )


onsuccess:
    summary = Path(rules.report.output.summary)
    if summary.exists() and summary.stat().st_mtime >= STARTED and RUN_ROOT == Path():
        say_last(closing_words(Path.cwd()))


onerror:
    for line in logged_mistakes((RUN_ROOT / "logs").rglob("*.log"), since=STARTED)[::-1]:
        say_last(line)


def prepare_folder(jobs):
    require_writable_cache()
    planned = [path for job in jobs for path in job.output]
    RUN.refuse_to_overwrite(
        Path(path) for path in planned if not workflow.persistence.metadata(path)
    )
    remove_scratch_files(RUN.results, RUN_ROOT / "work")
    if rules.record.output.finished in planned:
        RUN.mark_unfinished()
    # Snakemake forgets a job that fails. Were the later steps' files left, the next run would see
    # no need for that job, and call them current.
    for path in map(Path, planned):
        if path.is_relative_to(RUN_ROOT / "work"):
            path.unlink(missing_ok=True)
    for moved in RUN.set_aside_outdated():
        print(f"{WARNING}no longer part of this run, and moved to {moved}", file=sys.stderr)
        if rules.report.output.summary in planned:
            Path(rules.report.output.table).unlink(missing_ok=True)
            Path(rules.report.output.page).unlink(missing_ok=True)


def say_last(text):
    """Print after Snakemake's own closing lines."""
    atexit.register(print, text, file=sys.stderr)
