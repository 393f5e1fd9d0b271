# Reads the config and the names of the inputs.
#
# Every cluster job parses this again, so it imports no NumPy and uses no network.

from regulonscope.config.loading import load_config
from regulonscope.core.files import safe_name
from regulonscope.core.steps import plain_errors
from regulonscope.gene_sets.folders import WHOLE_GENOME_FOLDER
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.sources import find_panel
from regulonscope.methods import about

IS_MAIN = workflow.modifier.is_main_snakefile()  # as a module, it is handed its config

with plain_errors():
    CONFIG = load_config(
        workflow.configfiles if IS_MAIN else [],
        workflow.config_settings.config if IS_MAIN else config,
        run_folder=Path.cwd(),
        example=ROOT / "config" / "config.yaml",
    )
    SOURCES, REFERENCE = {}, None
    if not CONFIG.pairs_fasta:
        sources, reference = find_panel(CONFIG)
        SOURCES = {safe_name(source.name): source for source in sources}
        REFERENCE = safe_name(reference.name)
    gene_lists = read_gene_lists(CONFIG.gene_sets, CONFIG.differential_expression)
    FOLDERS = [each.folder for each in gene_lists]
    ANNOTATED_FOLDERS = sorted({each.annotated_in for each in gene_lists if each.contrast})
    KNOWN_MOTIFS = [CONFIG.known_motifs] if CONFIG.known_motifs else []
    EVIDENCE = {
        key: [path] if (path := getattr(CONFIG, key)) else []
        for key in ("categories", "regulons", "expression")
    }

METHOD = about(CONFIG.method)
OPERONS = [CONFIG.operons] if CONFIG.operons else []
FOLDERS += [WHOLE_GENOME_FOLDER] * CONFIG.searches_genome
RELATIVES = sorted(SOURCES.keys() - {REFERENCE})
REFERENCE_GENOME = f"work/genomes/{REFERENCE}.npz"
