import gzip

import numpy as np
import pytest

from regulonscope.config.schema import Config
from regulonscope.genomes.sources import GenomeSource
from regulonscope.running.demands import Workload
from regulonscope.running.duration import expected_seconds, in_words


def test_a_demand_grows_with_genomes_lists_size_and_attempt():
    assert Workload(genomes=10, lists=4, scale=1).demand(100, 10, 5, attempt=1) == 220
    assert Workload(genomes=10, lists=4, scale=2).demand(100, 10, 5, attempt=3) == 220 * 2 * 4


def test_the_largest_genome_sets_the_scale_packed_or_not(tmp_path):
    bases = np.random.default_rng(1).choice(np.frombuffer(b"ACGT", np.uint8), 10_000_000).tobytes()
    files = {"a.fna": bases, "b.fna.gz": gzip.compress(bases, 1), "c.fna": b">c\nACGT"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    a, b, c = (GenomeSource(name, (tmp_path / name,), ()) for name in files)
    assert [Workload.of(panel, 0).scale for panel in ([a, c], [b], [c], [])] == [2, 2, 1, 1]


def test_more_genomes_take_longer_and_more_cores_than_batches_save_nothing():
    def seconds(genomes, cores):
        config = Config(genomes=["a"], reference="a")
        return expected_seconds(config, [5_000_000] * genomes, 0, 4500, 0, cores)

    assert seconds(30, 1) > seconds(5, 1) > seconds(5, 4) == seconds(5, 64)


@pytest.mark.parametrize(
    ("seconds", "words"), [(5, "1 minute"), (400, "7 minutes"), (11_000, "3 hours")]
)
def test_a_duration_is_rounded(seconds, words):
    assert in_words(seconds) == f"about {words}"
