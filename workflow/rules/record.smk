# In: all other results, and every input file.
# Out: results/<method>/record.yaml.

from itertools import islice

from regulonscope.running.folder import LEDGER, RECORD, RunFolder
from regulonscope.running.record import recorded_settings

RECORDED_FILES = {role: watched(paths) for role, paths in INPUT_FILES.items()}
DOWNLOADS = [DOWNLOAD.format(each) for source in SOURCES.values() for each in source.accessions]

# In a module, the other workflow's rules are not ours, and its `prefix` is part of our paths.
OUR_RULES = workflow.modifier.rules
RUN_ROOT = Path(rules.report.output.table).parents[2]
OUTPUTS = sorted(Path(path) for each in OUR_RULES for path in each.output)
RUN = RunFolder(
    RUN_ROOT, CONFIG.method, [path for path in OUTPUTS if path.is_relative_to(RUN_ROOT / "results")]
)
# A job is redone for a missing file only if that file is asked for. One per rule will do, and to
# ask for all would take Snakemake a time that grows with the square of the number of sets.
MISSING_RESULTS = [
    local(str(path))
    for each in OUR_RULES
    for path in islice(filter(RUN.lacks, map(Path, each.output)), 1)
]

with plain_errors():
    RUN.refuse_outputs_as_inputs(path for paths in INPUT_FILES.values() for path in paths)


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
        files=RECORDED_FILES,
        code=code("check_record.py"),
    script:
        "../scripts/check_record.py"


rule record:
    input:
        checked=rules.check_record.output if "record" in config else [],
        # The report waits for the sets' files. As inputs here, each would be read for a checksum.
        results=[local(str(path)) for path in RUN.outputs if RUN.results in path.parents[:2]],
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
        results=list(map(str, RUN.outputs)),
        files=RECORDED_FILES,
        code=code("record.py"),
    script:
        "../scripts/record.py"


include: "handlers.smk"
