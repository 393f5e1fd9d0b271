from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.files import fingerprint
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.methods import Account
from regulonscope.motifs.discovery import Discoveries, Discovery
from regulonscope.motifs.formats import read_motifs
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection, Selections
from regulonscope.regulons.following import Follower
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.screening import Screener
from regulonscope.regulons.validation.evidence import read_evidence
from regulonscope.regulons.validation.validating import Validator
from regulonscope.report.outline import Outline, Outlines
from regulonscope.report.publishing import Publisher
from regulonscope.running.remembering import remembered_with_files

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

files, params, output = snakemake.input, snakemake.params, snakemake.output


@cache  # a batch with no new set never asks for it
def publisher() -> Publisher:
    promoters = load(Promoters, files.promoters)
    screener = Screener(promoters, ScreeningSettings(**params.settings["screening"]))
    return Publisher(
        [motif for file in params.known_motifs for motif in read_motifs(Path(file))],
        Follower(screener, load(Pangenome, files.pangenome), load(Genome, files.named).genes),
        Validator(evidence, promoters, params.settings["seed"]),
        params.settings,
        Account(**params.account),
    )


def publish(discovery: Discovery, selection: Selection, folder: Path) -> Outline:
    return publisher().publish(discovery, selection, folder)


with step(snakemake.log[0]):
    evidence = read_evidence(load(Genome, files.reference), **params.evidence)
    selections = {each.gene_set.folder: each for each in load(Selections, files.selections).items}
    discoveries = {each.folder: each for each in load(Discoveries, files.discoveries).items}
    shared = (files.reference, files.named, files.promoters, files.pangenome)
    settings = [value for name, value in params.items() if name != "batches"]
    circumstances = fingerprint(map(Path, shared)), settings
    files_in = defaultdict(list)
    for path in map(Path, [*output.files, *output.reports]):
        files_in[path.parent].append(path)
    outlines = []
    for folder, paths in files_in.items():
        search = discoveries[folder.name], selections[folder.name]
        write, kept = partial(publish, *search, folder), Path(output.outlines).parent / "sets"
        outlines.append(
            remembered_with_files(
                Outline, write, paths, kept / folder.name, (circumstances, search)
            )
        )
    save(Outlines(tuple(outlines), evidence.coverage), output.outlines)
