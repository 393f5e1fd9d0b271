"""A reference of 10 Mb, from genomes of the E. coli and Bacillus panels joined in pairs."""

from benchmarks.runs import REFERENCES, Bench, print_usage
from benchmarks.speed.derived_genomes import write_as_one
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome

# The two references have 8.9 Mb, and this genome takes them past 10.
THIRD_PART = "haemophilus_influenzae_RdKW20"


def report(bench: Bench) -> None:
    panels = []
    for clade, reference in REFERENCES.items():
        files = sorted((bench.prepared(clade) / "work" / "genomes").iterdir())
        panels.append({path.stem: load(Genome, path) for path in files})
        panels[-1] = {reference: None} | panels[-1]  # first
    third, joined = panels[0].pop(THIRD_PART), bench.runs / "joined"
    for number, parts in enumerate(zip(*(panel.values() for panel in panels), strict=False)):
        write_as_one([*parts, third] if number == 0 else parts, joined / f"genome{number}.gff")
    run = bench.run_anew("long_reference", {"genomes": joined, "reference": "genome0"})
    bases = len(load(Genome, run / "work" / "genomes" / "genome0.npz").contigs.letters)
    print(f"{number + 1} genomes; the reference has {bases / 1e6:.1f} Mb\n")
    print_usage(run, "phylogrow")
