import pytest

from regulonscope.methods.pairs import analysis


@pytest.fixture(autouse=True, scope="module")
def few_splits():
    """Rates come from one split, and only the test of a model that beats chance takes more."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analysis, "SPLITS", (1, 12))
        yield
