import shutil
from dataclasses import replace

import numpy as np
import pytest

import regulonscope as rs
from regulonscope.core.tables import write_tsv
from regulonscope.motifs.discovery import Discovery, Footprints
from regulonscope.regulons.describing import describe
from regulonscope.regulons.motif_files import write_motif_files
from regulonscope.running.folder import UNFINISHED
from tests.regulons.planting import lone_promoters, plant
from tests.worlds import World


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A run's folder with a set of one two-block motif and a set of none, and that motif."""
    world, run = World.simulate(genomes=1), tmp_path_factory.mktemp("run")
    promoters, found = plant(world.promoters, lone_promoters(world.promoters)[:5], "TTATCCACAGGC")
    motif = replace(found.motif, split=4, gap_shares=np.array([0, 0.25, 0, 0.75]))
    found = replace(found, motif=motif, sites=replace(found.sites, gap=found.sites.gap + 3))
    folder, footprints = run / "results" / "phylogrow", Footprints(*np.empty((4, 0), np.int64))
    for name, motifs in (("one", (found,)), ("none", ())):
        result = describe(Discovery(name, motifs, footprints), world.everything, promoters, [])
        write_motif_files(folder / name, result, promoters, world.clade.genomes[0].genes)
    write_tsv(folder / "index.tsv", ("set", "folder"), [("=1+1", "one"), ("'tis", "none")])
    return run, motif


@pytest.mark.parametrize("below", ["", "results", "results/phylogrow"])
def test_sets_are_loaded_under_their_own_names_from_any_level(written, below):
    results = rs.load_results(written[0] / below)
    assert {name: [x.id for x in each] for name, each in results.items()} == {
        "=1+1": ["m001"],
        "'tis": [],
    }


def test_a_motif_of_two_blocks_gets_its_gaps_back(written):
    run, motif = written
    loaded = rs.load_results(run)["=1+1"]["m001"]
    assert loaded.matrix.split == motif.split
    np.testing.assert_allclose(loaded.matrix.gap_shares, motif.gap_shares)
    np.testing.assert_allclose(loaded.matrix.counts, motif.counts, atol=1e-4)
    assert "<svg" in loaded._repr_html_()


def test_a_folder_that_is_being_updated_loads_with_a_warning(written, tmp_path):
    folder = shutil.copytree(written[0] / "results" / "phylogrow", tmp_path / "copy")
    (folder / UNFINISHED).touch()
    with pytest.warns(UserWarning, match="a rerun has not finished"):
        assert len(rs.load_results(folder)) == 2


def test_a_folder_with_no_run_or_with_two_methods_says_so(tmp_path):
    with pytest.raises(rs.UserError, match="holds no motifs"):
        rs.load_results(tmp_path)
    for method in ("phyloclus", "phylogrow"):
        write_tsv(tmp_path / method / "index.tsv", ("set", "folder"), [(method, "a")])
        write_tsv(tmp_path / method / "a" / "motifs.tsv", ("motif",), [])
    with pytest.raises(rs.UserError, match="phyloclus and phylogrow; choose"):
        rs.load_results(tmp_path)
    assert list(rs.load_results(tmp_path, "phyloclus")) == ["phyloclus"]
