import shutil

import pytest

from regulonscope.core.errors import UserError
from regulonscope.core.files import write_text
from regulonscope.running.cache import require_writable_cache
from regulonscope.running.folder import UNFINISHED, RunFolder


@pytest.fixture
def plan(tmp_path):
    return lambda *names: RunFolder(tmp_path, "m", [tmp_path / "results" / name for name in names])


def finish(run):
    moved = run.set_aside_outdated()
    for path in run.outputs:
        write_text(path, "ours")
    run.mark_finished()
    return [str(path.relative_to(run.results)) for path in moved]


@pytest.mark.parametrize("keeps_work", [True, False])
def test_what_a_run_no_longer_writes_moves_aside_with_the_users_additions(plan, keeps_work):
    first = plan("m/index.tsv", "m/a/motifs.tsv", "m/a/validation.tsv", "m/b/motifs.tsv", "all.tsv")
    finish(first)
    write_text(first.results / "m/b/notes.txt", "mine")
    write_text(first.results / "m/mine/notes.txt", "mine")
    if not keeps_work:
        shutil.rmtree(first.root / "work")
    second = plan("m/index.tsv", "m/a/motifs.tsv")

    assert finish(second) == ["outdated/all.tsv", "outdated/m/a/validation.tsv", "outdated/m/b"]
    assert (first.results / "outdated/m/b/notes.txt").read_text() == "mine"
    assert (first.results / "m/mine/notes.txt").exists()
    assert finish(second) == []
    finish(first)
    assert finish(second)[1:] == ["outdated/m/a/validation.2.tsv", "outdated/m/b.2"]


def test_a_ledger_cannot_name_a_file_outside_the_results(plan, tmp_path):
    run = plan("m/index.tsv")
    write_text(tmp_path / "thesis" / "draft.txt", "mine")
    write_text(run.results / "m/.files", f"../thesis/draft.txt\n{tmp_path}/thesis/draft.txt\n")
    assert finish(run) == []


def test_only_our_own_files_may_be_overwritten(plan):
    run = plan("orthologs.tsv")
    write_text(run.outputs[0], "mine")
    with pytest.raises(UserError, match="was not written by regulonscope"):
        run.refuse_to_overwrite(run.outputs)
    run.outputs[0].unlink()
    finish(run)
    RunFolder(run.root, "another", run.outputs).refuse_to_overwrite(run.outputs)


@pytest.mark.parametrize("name", ["orthologs.tsv", "m/old/motifs.meme"])
def test_an_output_cannot_be_an_input(plan, name):
    run = plan("orthologs.tsv", "m/index.tsv")
    run.refuse_outputs_as_inputs([run.results / "deseq2" / "up.txt"])
    with pytest.raises(UserError, match="this run would replace it"):
        run.refuse_outputs_as_inputs([run.results / name])


def test_earlier_results_are_marked_while_a_rerun_is_unfinished(plan):
    run = plan("m/index.tsv")
    run.mark_unfinished()
    assert not run.results.exists()
    finish(run)
    run.mark_unfinished()
    assert (run.results / "m" / UNFINISHED).exists()
    finish(run)
    assert not (run.results / "m" / UNFINISHED).exists()


def test_a_cache_that_cannot_be_written_says_how_to_name_another(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("REGULONSCOPE_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(UserError, match="REGULONSCOPE_CACHE"):
        require_writable_cache()
