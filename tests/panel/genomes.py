"""Genomes whose protein identity is known, and whose DNA shares next to no words."""

from dataclasses import dataclass

import numpy as np
from Bio.Data.CodonTable import standard_dna_table

from regulonscope.core.dna import encode
from regulonscope.panel.sketch import Sketch

RESIDUES = np.array(list("AAAALLLLLGGGVVVEEEIIISSKKKTTDDDRRQQFFPPNNYMH"))
_CODONS = {
    residue: [
        codon for codon, meant in standard_dna_table.forward_table.items() if meant == residue
    ]
    for residue in set(RESIDUES)
}


@dataclass(frozen=True)
class Toy:
    proteins: np.ndarray  # [gene, residue]
    pieces: int = 1

    @classmethod
    def random(cls, seed):
        return cls(np.random.default_rng(seed).choice(RESIDUES, (60, 400)))

    def relative(self, share, seed):
        """One that has this share of the words of 8 residues, by changes at random places."""
        rng = np.random.default_rng(seed)
        changed = rng.random(self.proteins.shape) > share ** (1 / 8)
        others = rng.choice(list("ALGVEISKTDWC"), self.proteins.shape)
        return Toy(np.where(changed, np.where(others == self.proteins, "Y", others), self.proteins))

    def contigs(self):
        rng = np.random.default_rng(self.proteins.view(np.uint32)[0])
        codons = _CODONS | {"W": ["TGG"], "C": ["TGC"]}
        picks = rng.integers(12, size=self.proteins.shape).tolist()
        dna = "".join(
            "TAAATG"
            + "".join(codons[a][n % len(codons[a])] for a, n in zip(gene, own, strict=True))
            for gene, own in zip(self.proteins.tolist(), picks, strict=True)
        )
        size = -(-len(dna) // self.pieces)
        return [dna[start : start + size] for start in range(0, len(dna), size)]

    def fasta(self):
        return "".join(f">c{number}\n{dna}\n" for number, dna in enumerate(self.contigs()))

    def sketch(self, name):
        return Sketch.of(name, [encode(dna) for dna in self.contigs()])


_REFERENCE = Toy.random(1)
_NEAR = _REFERENCE.relative(0.35, 2)
FAMILY = {
    "reference": _REFERENCE,
    "strain": _REFERENCE.relative(0.9, 3),
    "near": _NEAR,
    "near_strain": Toy(_NEAR.relative(0.95, 4).proteins, pieces=8),
    "far": _REFERENCE.relative(0.08, 5),
    "shattered": Toy(_REFERENCE.relative(0.3, 6).proteins, pieces=40),
    "stranger": Toy.random(7),
}
