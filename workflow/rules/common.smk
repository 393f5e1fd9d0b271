# The helpers of all rule files.

import shlex
import sys
from importlib.resources import files

from regulonscope.core.digests import source_digest
from regulonscope.core.files import fingerprint, write_text
from regulonscope.core.steps import plain_errors
from regulonscope.report.summary import SUMMARY_FILE
from regulonscope.running.demands import Workload
from regulonscope.running.inputs import input_files
from regulonscope.running.versions import library_versions

BATCHES = range(CONFIG.batches)
# Batch b holds the sets FOLDERS[b :: len(SEARCH_BATCHES)].
SEARCH_BATCHES = range(min(CONFIG.batches, len(FOLDERS)))
ENVIRONMENT = str(ROOT / "envs" / "regulonscope.yaml")
TEMPLATES = files("regulonscope.report") / "templates"
LIBRARY_VERSIONS = list(library_versions().values())
DOWNLOAD = "work/downloads/{}.gbff.gz"
FOUNDERS = "work/founders/{relatives}.npz"  # as in 1-13, counted among the RELATIVES
GENOMES_IN_TURN = 16  # more are grouped in two halves, which are then joined
INPUT_FILES = input_files(CONFIG, SOURCES.values())
WORKLOAD = Workload.of(SOURCES.values(), len(FOLDERS))

# Snakemake keeps each step's parameters in .snakemake/, and without them takes any file for
# current. This is an input of the first steps, so that all is redone if that folder was deleted.
HISTORY = local(".snakemake/regulonscope_history")
if not Path(HISTORY).exists():
    with plain_errors():
        write_text(Path(HISTORY), "")

# Snakemake 9.27 puts this in its shell commands unquoted, which fails if the path has a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)

# Under `--sdm conda`, jobs are shown our site-packages, which lacks an editable install's code.
if (ROOT / "src").is_dir() and workflow.deployment_settings.deployment_method:
    shell.prefix(f"export PYTHONPATH={shlex.quote(str(ROOT / 'src'))}; ")


wildcard_constraints:
    accession=r"[A-Za-z0-9_.]+",
    batch=r"\d+",
    genome=r"[A-Za-z0-9_-]+",
    relatives=r"\d+-\d+",


def code(script):
    """Stands for a script and the code behind it. As a parameter, it triggers reruns."""
    return " ".join([source_digest(ROOT / "workflow" / "scripts" / script), *LIBRARY_VERSIONS])


def settings(section, *names):
    """A section of the config, or these keys of it, as values that Snakemake can compare."""
    return section.model_dump(mode="json", include=set(names) or None)


def watched(paths):
    """Files for a rule's `params`: iterating gives their paths, and a change triggers a rerun.

    As `input` they would not do. Snakemake reads braces in a path as wildcards, and overlooks a
    file that is swapped for an older one.
    """
    with plain_errors():
        return {str(path): fingerprint([path]) for path in paths}


def memory(mb, per_genome=0, per_list=0):
    """For `mem_mb`, from what genomes of a typical size need. A job that is retried gets more."""
    return lambda wildcards, attempt: WORKLOAD.demand(mb, per_genome, per_list, attempt)


def minutes(least, per_genome=0, per_list=0):
    """For `runtime`, likewise. `least` must leave time to compile."""
    return lambda wildcards, attempt: WORKLOAD.demand(least, per_genome, per_list, attempt)


def panel_threads(wildcards):
    """For `threads`, of a step that needs the whole panel at once.

    A small panel gives threads little to do, so they get only cores that would else stand idle.
    Two such steps run at a time.
    """
    idle = (workflow.resource_settings.cores or 1) // 2 if workflow.local_exec else 1
    return max(min(idle, 4), min(1 + len(SOURCES) // 20, 16))


def per_set(name, folders=FOLDERS):
    """One result file in the folder of each gene set, and of the whole genome."""
    return [f"results/{CONFIG.method}/{folder}/{name}" for folder in folders]


def downloads_of(wildcards):
    return [DOWNLOAD.format(accession) for accession in SOURCES[wildcards.genome].accessions]


def relatives_in(wildcards):
    first, last = map(int, wildcards.relatives.split("-"))
    return range(first, last + 1)


def parts_to_group(wildcards):
    """The inputs of group_proteins: a few genomes, or the groups of two halves of many."""
    numbers, halves = relatives_in(wildcards), []
    if len(numbers) > GENOMES_IN_TURN:
        middle = len(numbers) // 2
        spans = (f"{half[0]}-{half[-1]}" for half in (numbers[:middle], numbers[middle:]))
        numbers, halves = [], expand(FOUNDERS, relatives=spans)
    genomes = [RELATIVES[number - 1] for number in numbers]
    return {
        "relatives": expand("work/genomes/{genome}.npz", genome=genomes),
        "orthologs": expand("work/orthologs/{genome}.npz", genome=genomes),
        "halves": halves,
    }
