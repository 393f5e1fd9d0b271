"""The templates, with what all of them may use."""

import math

from jinja2 import Environment, PackageLoader, StrictUndefined

from regulonscope.core.phrases import counted, percent
from regulonscope.regulons.regulators.guesses import Strength
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.report import regulators, wording
from regulonscope.report.logos import LETTERS, logo

REPORT = "report.html"

PAGES = Environment(
    loader=PackageLoader("regulonscope.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
PAGES.globals.update(logo=logo, wording=wording, regulators=regulators, stated_rate=stated_rate)
PAGES.globals.update(counted=counted, percent=percent)
PAGES.globals.update(REPORT=REPORT, LETTERS=LETTERS, Strength=Strength)
PAGES.filters["figure"] = lambda value: "" if math.isnan(value) else f"{value:.2g}"
PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
