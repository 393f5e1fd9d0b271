"""The config as a whole."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.config.differential import DifferentialSettings
from regulonscope.config.ncbi import NcbiSettings
from regulonscope.config.pairs import PairsSettings
from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.config.regions import RegionSettings
from regulonscope.config.screening import ScreeningSettings
from regulonscope.config.section import HOLDS_PATHS, OneOrMany, OptionalPath, Section


class Config(Section):
    genomes: Annotated[list[str], OneOrMany, HOLDS_PATHS] = Field(
        [], description="A folder, a sample sheet, or a list of genome files and NCBI accessions."
    )
    reference: str | None = Field(
        None, description="The name of the genome whose regulons you want."
    )
    promoters: Annotated[list[Path], OneOrMany, HOLDS_PATHS] = Field(
        [],
        description="In place of `genomes`: a FASTA file of promoters per species, or a folder.",
    )
    gene_sets: Annotated[list[Path], OneOrMany, HOLDS_PATHS] = Field(
        [],
        description="What to search: gene lists, GMT files, or tables of fold changes or clusters.",
    )
    whole_genome: bool | None = Field(
        None, description="Search the whole genome. By default, only if there are no gene sets."
    )
    orthologs: OptionalPath = Field(
        None,
        description="Your own ortholog groups, as from OrthoFinder, Roary or Panaroo. Unset, they"
        " are found.",
    )
    operons: OptionalPath = Field(
        None, description="Your own operons of the reference. Those of other genes are predicted."
    )
    known_motifs: OptionalPath = Field(None, description="Matrices by which to name what is found.")
    categories: OptionalPath = Field(
        None, description="For validation: a table of functional categories and their genes."
    )
    regulons: OptionalPath = Field(
        None, description="For validation: a table of known regulators and their targets."
    )
    expression: OptionalPath = Field(
        None, description="For validation: a table of log expression, genes by conditions."
    )
    method: Literal["phylogrow", "blocksampler", "phyloclus", "pairs"] = Field(
        "phylogrow", description="The discovery method."
    )
    seed: int = Field(1, description="The same seed and inputs give the same bytes.")
    batches: int = Field(
        4, ge=1, le=1000, description="Jobs per heavy step. Results do not depend on it."
    )
    genetic_code: int = Field(
        11, ge=1, le=33, description="NCBI translation table, for genomes that state none."
    )
    ortholog_evalue: float = Field(
        1e-10, gt=0, le=1, description="Highest E-value of a reciprocal best hit."
    )
    permute_orthologs: bool = Field(
        False, description="A control: give each gene the relatives' regions of other genes."
    )
    differential_expression: DifferentialSettings = Field(
        default_factory=DifferentialSettings,
        description="Cut-offs for the tables of fold changes and p-values among `gene_sets`.",
    )
    regions: RegionSettings = Field(default_factory=RegionSettings, description="Upstream regions.")
    screening: ScreeningSettings = Field(
        default_factory=ScreeningSettings, description="The screen of every promoter."
    )
    phylogrow: PhylogrowSettings = Field(
        default_factory=PhylogrowSettings, description="The default method."
    )
    blocksampler: BlockSamplerSettings = Field(
        default_factory=BlockSamplerSettings, description="The method of Monsieurs et al. 2006."
    )
    phyloclus: PhyloclusSettings = Field(
        default_factory=PhyloclusSettings, description="The method of Jensen et al. 2005."
    )
    pairs: PairsSettings = Field(
        default_factory=PairsSettings, description="The method of Shelest and Wingender 2005."
    )
    ncbi: NcbiSettings = Field(default_factory=NcbiSettings, description="Downloads.")

    @property
    def method_settings(self) -> Section:
        section: Section = getattr(self, self.method)
        return section

    @property
    def searches_genome(self) -> bool:
        return not self.gene_sets if self.whole_genome is None else self.whole_genome

    @property
    def pairs_fasta(self) -> Path | None:
        """The file of promoters that `pairs` reads for itself, keeping several to a gene."""
        one_file = len(self.promoters) == 1 and not self.promoters[0].is_dir()
        return self.promoters[0] if self.method == "pairs" and one_file else None

    @property
    def genome_entries(self) -> list[str]:
        """Where the reference and its relatives come from, be they genomes or ready promoters."""
        return [] if self.pairs_fasta else [*map(str, self.promoters)] or self.genomes

    @model_validator(mode="after")
    def _check_source_of_promoters(self) -> Self:
        if self.promoters and self.genomes and not self.pairs_fasta:
            raise ValueError("give `genomes` or `promoters`, not both")
        if self.promoters and self.operons:
            raise ValueError("`operons` needs `genomes`; with `promoters`, every gene has its own")
        if self.pairs_fasta and self.orthologs:
            raise ValueError("with one file of `promoters`, the table goes under pairs.orthologs")
        for key in () if self.promoters else ("genomes", "reference"):
            if not getattr(self, key):
                raise ValueError(f"`{key}` is missing. {Config.model_fields[key].description}")
        return self

    @model_validator(mode="after")
    def _check_inputs_of_pairs(self) -> Self:
        if self.method == "pairs":
            self.pairs.check_inputs(bool(self.pairs_fasta), self.searches_genome)
        return self

    @model_validator(mode="after")
    def _check_there_is_work(self) -> Self:
        if not (self.gene_sets or self.searches_genome):
            raise ValueError("whole_genome is false and there are no gene_sets to search")
        return self
