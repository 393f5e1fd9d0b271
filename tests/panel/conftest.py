import pytest

from tests.panel.genomes import FAMILY


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """The family as FASTA files."""
    folder = tmp_path_factory.mktemp("family")
    for name, genome in FAMILY.items():
        (folder / f"{name}.fna").write_text(genome.fasta())
    return folder
