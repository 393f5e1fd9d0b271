# In: all other results, and every input file.
# Out: results/<method>/record.yaml. With it, what happens when a run starts and ends.

import atexit
import time

from regulonscope.core.leftovers import remove_scratch_files
from regulonscope.core.steps import WARNING, logged_mistakes
from regulonscope.report.summary import closing_words
from regulonscope.running.folder import LEDGER, RECORD, RunFolder, require_writable_cache
from regulonscope.running.inputs import input_files
from regulonscope.running.record import recorded_settings

STARTED = time.time()
INPUT_FILES = {
    role: watched(paths) for role, paths in input_files(CONFIG, SOURCES.values()).items()
}
DOWNLOADS = [DOWNLOAD.format(each) for source in SOURCES.values() for each in source.accessions]

# In a module, the other workflow's rules are not ours, and its `prefix` is part of our paths.
OUR_RULES = workflow.modifier.rules
RUN_ROOT = Path(rules.report.output.table).parents[2]
OUTPUTS = sorted(Path(path) for each in OUR_RULES for path in each.output)
RUN = RunFolder(
    RUN_ROOT, CONFIG.method, [path for path in OUTPUTS if path.is_relative_to(RUN_ROOT / "results")]
)

with plain_errors():
    RUN.refuse_outputs_as_inputs(Path(path) for paths in INPUT_FILES.values() for path in paths)


rule check_record:
    input:
        downloads=DOWNLOADS,
    output:
        touch("work/record_checked"),
    log:
        "logs/check_record.log",
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=minutes(10),
    params:
        recorded=config.get("record"),
        files=INPUT_FILES,
        code=code("check_record.py"),
    script:
        "../scripts/check_record.py"


rule record:
    input:
        checked=rules.check_record.output if "record" in config else [],
        results=[local(str(path)) for path in RUN.outputs],
        summary=rules.report.output.summary,
        downloads=DOWNLOADS,
    output:
        record=f"results/{CONFIG.method}/{RECORD}",
        ledger=f"results/{CONFIG.method}/{LEDGER}",
        finished=touch(f"work/{CONFIG.method}/finished"),
    log:
        f"logs/{CONFIG.method}/record.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=minutes(10),
    params:
        settings=recorded_settings(CONFIG),
        files=INPUT_FILES,
        code=code("record.py"),
    script:
        "../scripts/record.py"


onstart:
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
