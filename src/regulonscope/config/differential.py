"""Settings that turn a table of fold changes and p-values into gene sets."""

from typing import Literal

from pydantic import Field

from regulonscope.config.section import Section


class DifferentialSettings(Section):
    min_log2_fold_change: float = Field(
        1, ge=0, description="The least change, up or down, of a listed gene. 1 is twofold."
    )
    max_p_value: float = Field(0.05, gt=0, le=1, description="The highest of a listed gene.")
    p_values: Literal["adjusted", "raw"] = Field(
        "adjusted", description="Whether the cut-off is for p-values adjusted for multiple testing."
    )
