"""The data from which a report's script draws each motif and each gene."""

import json
import math
from collections import defaultdict
from typing import Any

import numpy as np

from regulonscope.core.arrays import NONE
from regulonscope.core.dna import decode
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.promoters.selection import promoters_of
from regulonscope.regulons.followed import Followed, State
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.letters import contig_starts, site_texts
from regulonscope.regulons.results import Tier
from regulonscope.report import regulators, wording
from regulonscope.report.search import Search

# These keep a whole genome's report under 15 MB. The tables beside it have everything.
MAX_MOTIFS = 300
MAX_TARGETS = 500  # of one motif
MAX_BYTES = 12_000_000  # the logos and the rest of the page take under two million more

ROWS_IN_FIGURES = 60
_ROWS_ELSEWHERE = 30
_ALIGNED_SITES = 4000  # of one motif: past the figures' rows, relatives' letters stop here
_FOOTPRINTS_PER_PROMOTER = 10

Json = dict[str, Any]


def details(search: Search) -> Json:
    searched = search.result.selection.promoters.tolist()
    promoters = _promoters(search, searched)
    genes = _genes(search, promoters, search.gene_set.genes.tolist())
    shown = search.motifs[:MAX_MOTIFS]
    validated = {each.motif: wording.validation_of(each) for each in search.validation.motifs}
    motifs = {m.described.id: _summary(search, m, validated.get(m.described.id, "")) for m in shown}
    size, complete = _size([promoters, genes, motifs]), len(motifs) == len(search.motifs)
    for motif, summary in zip(shown, motifs.values(), strict=True):
        sites = _sites(search, motif)
        targeted = [target["promoter"] for target in sites["targets"]]
        more_promoters = _promoters(search, sorted(set(targeted) - promoters.keys()))
        guessed = [each["gene"] for each in summary["regulators"]]
        more_genes = _genes(search, more_promoters, guessed)
        size += _size([sites, more_promoters, more_genes])
        if size > MAX_BYTES:
            complete = False
            break
        complete &= len(targeted) < MAX_TARGETS
        summary |= sites
        promoters |= more_promoters
        genes |= more_genes
    return {
        "wholeGenome": search.whole_genome,
        "complete": complete,
        "rowsInFigures": ROWS_IN_FIGURES,
        "genomes": search.promoters.genome_names.tolist(),
        "nearestFirst": np.argsort(-search.promoters.present.sum(axis=0), kind="stable").tolist(),
        "motifs": motifs,
        "promoters": promoters,
        "genes": genes,
    }


def _size(data: object) -> int:
    return len(json.dumps(data, separators=(",", ":")))


def _summary(search: Search, motif: Followed, validation: str) -> Json:
    candidates = motif.guess.candidates
    return {
        "finding": motif.described.finding,
        "facts": f"{wording.facts(search, motif.described)} {wording.overlap(search, motif)}",
        "verdict": regulators.verdict(search, motif),
        "trackRecord": regulators.track_record(motif.guess),
        "regulators": [
            {
                "gene": gene,
                "label": label_of(gene, search.genes),
                "product": str(search.genes.product[gene]),
                "share": round(float(candidates.share[row]), 2),
                "reasons": regulators.reasons(candidates, row),
            }
            for row, gene in enumerate(candidates.gene.tolist())
        ],
        "validation": validation,
        "targetCount": len(motif.screen.targets),
    }


def _elsewhere(search: Search, motif: Followed) -> Json:
    """The ortholog groups that have a site in relatives alone, with a State per genome."""
    across, groups = motif.across, search.pangenome.groups
    across = across.take(across.states[:, REFERENCE] != State.SITE)
    rows = [
        {
            "label": str(groups.name[group] or groups.id[group].rpartition(":")[2]),
            "product": str(groups.product[group]),
            "states": "".join(map(str, states.tolist())),
        }
        for group, states in zip(across.group[:_ROWS_ELSEWHERE], across.states, strict=False)
    ]
    return {"count": len(across), "rows": rows}


def _sites(search: Search, motif: Followed) -> Json:
    sites, scores, targets = motif.screen.sites, motif.screen.scores, motif.screen.targets
    texts = site_texts(sites, motif.described.found.motif, search.promoters)
    starts = contig_starts(sites, motif.described.found.motif, search.promoters) + 1
    offsets = sites.offset.tolist()
    in_reference: dict[int, list[int]] = defaultdict(list)
    in_relatives: dict[int, dict[int, str]] = defaultdict(dict)
    worst_first = np.argsort(scores.log_odds, kind="stable")  # so each relative keeps its best
    for row, promoter, genome in zip(
        worst_first.tolist(),
        sites.promoter[worst_first].tolist(),
        sites.genome[worst_first].tolist(),
        strict=True,
    ):
        if genome == REFERENCE:
            in_reference[promoter].append(row)
        else:
            in_relatives[promoter][genome] = texts[row]

    listed = np.isin(targets.promoter, search.result.selection.promoters)
    entries: list[Json] = []
    shown = len(targets) if motif.beyond_list else listed.sum()
    aligned = max(ROWS_IN_FIGURES, _ALIGNED_SITES // len(search.promoters.genome_names))
    for target in np.argsort(~listed, kind="stable")[: min(shown, MAX_TARGETS)]:
        promoter, best = int(targets.promoter[target]), int(targets.site[target])
        entries.append(
            {
                "promoter": promoter,
                "tier": Tier(targets.tier[target]).label,
                "holding": int(targets.holding[target]),
                "judged": int(targets.judged[target]),
                "sequence": texts[best],
                "offset": offsets[best],
                "start": int(starts[best]),
                "p": _rounded(scores.p_value[best]),
                "q": _rounded(scores.q_value[best]),
                "discovered": bool(scores.discovered[best]),
                "sites": [(offsets[row], len(texts[row])) for row in in_reference[promoter]],
                "relatives": in_relatives[promoter] if len(entries) < aligned else None,
            }
        )
    return {"targets": entries, "elsewhere": _elsewhere(search, motif)}


def _promoters(search: Search, chosen: list[int]) -> dict[int, Json]:
    promoters, regions = search.promoters, search.promoters.regions
    footprints = search.result.footprints
    footprints = footprints.take(np.isin(footprints.promoter, chosen))
    footprints = footprints.take(np.argsort(-footprints.score, kind="stable"))
    spans = np.column_stack((footprints.offset, footprints.width))
    # Per genome: "-" no region, "c" one that is cut off, "w" a whole one.
    members = promoters.members[chosen]
    states = np.where(members == NONE, "-", np.where(regions.cut_off[members], "c", "w"))
    searched = np.isin(chosen, search.result.selection.promoters).tolist()
    return {
        promoter: {
            "operon": promoters.operons.from_gene(int(regions.gene[promoter])).tolist(),
            "searched": searched[row],
            "locus": int(promoters.locus[promoter]),
            "contig": str(regions.contig[promoter]),
            "geneOffset": int(regions.gene_offset[promoter]),
            "sequence": decode(promoters.sequences[promoter]),
            "regions": "".join(states[row]),
            "footprints": spans[footprints.promoter == promoter][
                :_FOOTPRINTS_PER_PROMOTER
            ].tolist(),
        }
        for row, promoter in enumerate(chosen)
    }


def _genes(search: Search, promoters: dict[int, Json], others: list[int]) -> dict[int, Json]:
    """Those of the promoters' operons, and the others."""
    wanted = set(others).union(*(promoter["operon"] for promoter in promoters.values()))
    rows = np.array(sorted(wanted), np.int64)
    genes = search.genes.take(rows)
    listed = np.isin(rows, search.gene_set.genes)
    pairs = promoters_of(rows, search.promoters).tolist()
    return {
        row: {
            "id": str(genes.id[number]),
            "name": str(genes.name[number]),
            "aliases": str(genes.aliases[number]),
            "product": str(genes.product[number]),
            "listed": bool(listed[number]),
            "promoters": [each for each in dict.fromkeys(pairs[number]) if each != NONE],
        }
        for number, row in enumerate(rows.tolist())
    }


def _rounded(value: float) -> float | None:
    return None if math.isnan(value) else float(f"{value:.2g}")
