"""The files that say the same thing twice, as their readers each need their own."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from regulonscope.config.schema import Config
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.methods import about
from regulonscope.running.versions import LIBRARIES
from tests.workflow.runs import ALL_METHODS, METHODS


def read(name):
    return (WORKFLOW_ROOT / name).read_text(encoding="utf-8")


PROJECT = tomllib.loads(read("pyproject.toml"))["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]
EXTRA = [Requirement(line) for lines in PROJECT["optional-dependencies"].values() for line in lines]
PAGES = sorted([*WORKFLOW_ROOT.glob("*.md"), *WORKFLOW_ROOT.glob("docs/*.md")])


def test_the_lock_file_pins_every_requirement_within_its_bounds():
    lines = [line for line in read("requirements.lock").splitlines() if not line.startswith("#")]
    pins = [re.fullmatch(r"([\w-]+)==([\w.]+)( ;.*)?", line).group(1, 2) for line in lines]
    for needed in NEEDED + EXTRA:
        versions = [version for name, version in pins if name == canonicalize_name(needed.name)]
        assert versions, f"{needed} is not locked; run `make lock`"
        assert all(needed.specifier.contains(version, prereleases=True) for version in versions)


def test_the_conda_environment_has_what_the_steps_need():
    *conda, pip = yaml.safe_load(read("envs/regulonscope.yaml"))["dependencies"]
    listed = {Requirement(line) for line in conda + pip["pip"]}
    assert {each.name for each in set(NEEDED) - listed} == {"snakemake", "tqdm"}


def test_the_recorded_libraries_are_ones_that_we_use():
    assert set(LIBRARIES) <= {each.name for each in NEEDED}


def test_we_need_just_what_the_library_imports():
    sources = WORKFLOW_ROOT.glob("src/regulonscope/**/*.py")
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    modules = re.findall(r"(?m)^ *(?:import |from (?=\S+ import ))(\w+)", code)
    outside = set(modules) - {*sys.stdlib_module_names, "regulonscope", "pydantic_core"}
    packages = packages_distributions()
    imported = {canonicalize_name(packages[module][0]) for module in outside}
    assert imported | {"snakemake"} == {each.name for each in NEEDED}


def test_each_method_is_a_package_a_rule_file_and_a_section():
    packages = WORKFLOW_ROOT.glob("src/regulonscope/methods/*/about.py")
    assert {path.parent.name for path in packages} == set(ALL_METHODS)
    for method in ALL_METHODS:
        assert method in Config.model_fields
        assert ("DISCOVERIES =" in read(f"workflow/rules/{method}.smk")) == (method in METHODS)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_has_a_sentence_for_the_methods_paragraph(method):
    settings = Config(genomes="genomes", reference="a", method=method).method_settings
    assert about(method).account(settings).sentence.startswith("Motifs were found")


def test_the_citation_is_of_this_version():
    assert yaml.safe_load(read("CITATION.cff"))["version"] == PROJECT["version"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(target).lower())
            assert anchor in [re.sub(r"[^\w-]", "", x.replace(" ", "-")) for x in headings], file
