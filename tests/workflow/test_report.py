"""The report of a finished run, driven in Chromium."""

import shutil
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from regulonscope.config.schema import Config
from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.methods import about
from regulonscope.motifs.discovery import Discoveries
from regulonscope.orthologs.borrowing import Loan, with_loans
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import select_genome
from regulonscope.regulons.describing import describe
from regulonscope.regulons.followed import RegulonMap, State
from regulonscope.regulons.following import Follower
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.regulons.screening import Screener
from regulonscope.regulons.validation.coverage import Coverage
from regulonscope.regulons.validation.results import Measured, Validated, Validation
from regulonscope.report import details
from regulonscope.report.logos import LETTERS
from regulonscope.report.search import Search
from regulonscope.report.set_page import write_report
from regulonscope.report.settings import shown_settings
from tests.workflow.runs import MARKUP

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.workflow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium")]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )


@pytest.fixture
def run(finished, method):
    return finished(method)[0]


@pytest.fixture
def page(browser):
    """A page on which a script's error, a dialog or a request for another file fails the test."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda asked: asked.is_navigation_request() or faults.append(asked.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def report(page, run):
    page.goto((run.results / "planted" / "report.html").as_uri())
    return page


def column(table, heading):
    number = table.locator("th").all_inner_texts().index(heading) + 1
    return table.locator(f"tbody tr:visible td:nth-child({number})").all_inner_texts()


def targets_of(run, motif):
    return [row for row in run.table("planted/targets.tsv") if row["motif"] == motif]


def test_the_best_findings_targets_are_those_of_the_table(report, run):
    table = report.locator("#targets table")
    headings = {"Gene": "gene", "Site": "sequence", "Position": "position", "Tier": "tier"}
    shown = zip(*(column(table, heading) for heading in headings), strict=True)
    written = [tuple(row[name] for name in headings.values()) for row in targets_of(run, "m001")]
    assert sorted(shown) == sorted(written)


def test_the_conservation_map_has_a_square_for_each_genome_with_a_site(report, run):
    tips = report.locator("#conservation title").all_text_contents()
    targets = {row["gene"] for row in targets_of(run, "m001")}
    sites = [row for row in run.table("planted/sites.tsv") if row["motif"] == "m001"]
    sites = [row for row in sites if row["step"] != "own screen"]
    held = {(row["genome"], row["reference_gene"]) for row in sites}
    with_site = [tip for tip in tips if tip.split(": ")[1].isupper()]
    assert len(tips) == 4 * len(targets)
    assert len(with_site) == sum(gene in targets for _, gene in held)
    assert set(with_site) <= {f"{row['genome']}: {row['sequence']}" for row in sites}


def test_tables_sort_and_filter(report):
    table = report.locator("#targets table")
    for descending in (False, True):
        table.get_by_role("button", name="p-value").click()
        p_values = [float(text) for text in column(table, "p-value")]
        assert p_values == sorted(p_values, reverse=descending)
    site = column(table, "Site")[0]
    report.fill("#targets input", site.lower())
    assert set(column(table, "Site")) == {site}


def test_a_gene_is_found_and_shows_its_site(report, run):
    target = targets_of(run, "m001")[0]
    report.fill("#gene-search", target["gene"].lower())
    report.click("#gene-matches td a")
    expect(report.locator("#gene-view h2")).to_contain_text(target["gene"])
    marked = "".join(report.locator("#gene-view mark").all_inner_texts())
    other_strand = target["sequence"][::-1].translate(str.maketrans("ACGT", "TGCA"))
    assert target["sequence"] in marked or other_strand in marked
    assert f"{target['contig']}:{target['start']}" in report.inner_text("#gene-view")


def test_a_saved_logo_holds_its_letters(report):
    with report.expect_download() as saving:
        report.get_by_role("button", name="Save as SVG").first.click()
    outlines = {node.get("d") for node in ElementTree.parse(saving.value.path()).iter()}
    assert outlines - {None} == {outline for _, outline in LETTERS.values()}


def test_the_aligned_sites_are_one_genes_or_every_targets(report, run):
    report.get_by_label("Gene", exact=True).select_option("every target of the reference")
    lines = report.locator("#aligned text").all_text_contents()
    written = [(row["gene"], row["sequence"]) for row in targets_of(run, "m001")]
    assert sorted(zip(lines[::2], lines[1::2], strict=True)) == sorted(written)


def test_users_text_stays_text(report):
    assert set(column(report.locator("#targets table"), "Product")) == {MARKUP}
    assert "<i>xyzZ (not found)" in report.inner_text("#findings")
    assert report.locator("i").count() == 0


def test_the_index_links_a_motif_across_sets_and_an_empty_report_says_what_to_try(page, run):
    page.goto((run.results / "index.html").as_uri())
    page.locator("#shared tbody tr").first.get_by_text("Whole genome (m001)").click()
    page.wait_for_url("**/genome/report.html#m001")
    expect(page.locator("#motif-view h2")).to_contain_text("m001")
    page.go_back()
    page.get_by_text("=1+1").click()
    page.wait_for_url("**/report.html")
    expect(page.locator("#findings")).to_contain_text("Add genes")


@pytest.fixture
def search(run):
    """The whole genome's, to be changed and shown."""
    work = run.folder / "work"
    promoters = load(Promoters, work / "promoters.npz")
    genes = load(Genome, work / "named_reference.npz").genes
    pangenome = load(Pangenome, work / "pangenome.npz")
    follower = Follower(Screener(promoters, ScreeningSettings()), pangenome, genes)
    discovery = load(Discoveries, work / run.method / "discoveries" / "0.npz").items[-1]
    result = describe(discovery, select_genome(promoters), promoters, [])
    motifs = tuple(follower.follow(motif, result.selection) for motif in result.motifs)
    return Search(result, motifs, promoters, genes, pangenome)


@pytest.fixture
def show(page, tmp_path):
    def show(search, **config):
        config = Config(genomes="genomes", reference="sim001", **config)
        account = about(config.method).account(config.method_settings)
        write_report(tmp_path / "report.html", search, shown_settings(config), account)
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#m001")

    return show


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_TARGETS"])
def test_what_is_left_out_for_size_is_said(page, search, show, monkeypatch, limit):
    monkeypatch.setattr(details, limit, 2)
    show(search)
    assert "targets.tsv" in page.inner_text("#motif-view")
    page.click("#gene-matches td a")
    expect(page.locator("#gene-view")).to_contain_text("left out")


def test_a_regulator_is_named_with_its_reasons_its_rate_and_its_borrowed_name(page, search, show):
    motif, screen = search.motifs[0].described, search.motifs[0].screen
    gene = search.promoters.regions.gene[screen.targets.promoter[screen.targets.holding.argmax()]]
    genes = with_loans(search.genes, [Loan(gene, "name", "<b>R", "sim002", "")])
    likeness = (np.arange(len(genes)) == gene).astype(float)
    pangenome = replace(search.pangenome, regulator_likeness=likeness)
    follower = Follower(Screener(search.promoters, ScreeningSettings()), pangenome, genes)
    followed = follower.follow(motif, search.result.selection)
    show(replace(search, genes=genes, motifs=(followed,), borrows_names=True))

    for section in ("#findings", "#regulators"):
        text = page.inner_text(section)
        assert f"~<b>R, {MARKUP}: its gene is a target" in text
        assert stated_rate(followed.guess.strength) in text
    assert "starts with ~" in page.inner_text("#findings")
    page.click("#regulators td a")
    expect(page.locator("#gene-view h2")).to_contain_text(genes.id[gene])


@pytest.mark.parametrize(("shift", "said"), [(3, True), (40, False)])
def test_a_finding_on_a_better_ones_sites_says_so(page, search, show, shift, said):
    best = search.motifs[0]
    sites = replace(best.screen.sites, offset=np.abs(best.screen.sites.offset - shift))
    described, screen = replace(best.described, id="m002"), replace(best.screen, sites=sites)
    show(replace(search, motifs=(best, replace(best, described=described, screen=screen))))
    assert page.inner_text("#findings").count("lie on those of m001") == said


def test_a_finding_that_is_only_present_is_not_offered_as_the_answer(page, search, show):
    best = search.motifs[0]
    found = replace(best.described.found, enrichment_p_value=0.4, enriched=False)
    show(replace(search, motifs=(replace(best, described=replace(best.described, found=found)),)))
    assert page.inner_text(".lead").startswith("No motif is enriched")
    assert "What to try" in page.inner_text("#findings")


def test_only_what_was_left_out_is_a_caution(page, search, show):
    show(replace(search, result=replace(search.result, notes=("A good spread.",)), permuted=True))
    assert "A good spread." in page.inner_text("#findings")
    assert page.locator("#findings .caution").all_inner_texts()[0].startswith("This is a control")
    assert page.locator("#findings .caution").count() == 1


def test_without_annotated_regulators_the_report_says_what_is_needed(report):
    expect(report.locator("#regulators")).to_contain_text("Add an annotated genome")


def test_targets_in_relatives_alone_are_drawn_with_their_states(page, search, show):
    states = np.array([[State.ABSENT, State.SITE, State.CUT_OFF, State.NO_SITE]], np.uint8)
    first = replace(search.motifs[0], across=RegulonMap(np.array([0]), states))
    show(replace(search, motifs=(first,)))
    assert sorted(page.locator("#elsewhere title").all_text_contents()) == [
        "sim001: gene absent",
        "sim002: site",
        "sim003: promoter cut off by a contig's end",
        "sim004: promoter with no site",
    ]


def test_a_motif_shows_its_own_validation(page, search, show):
    measures = (Measured("category", 0.001, 5, "DNA repair", 9),)
    motifs = tuple(Validated(motif.id, 6, measures) for motif in search.result.motifs)
    evidence = (Coverage("cog.tsv", 10, ()),)
    show(replace(search, validation=Validation(motifs, coverage=evidence)))
    expect(page.locator("#motif-view")).to_contain_text("DNA repair: 5 of its 9 units (p = 0.001)")


def test_the_methods_name_brought_files_without_their_folders_and_cite_what_was_used(
    page, search, show, tmp_path
):
    show(search, orthologs=tmp_path / "N0.tsv", phylogrow={"start_from": tmp_path / "my.meme"})
    text = page.text_content("#methods")
    assert "taken from N0.tsv" in text
    assert "matrices in my.meme" in text
    assert "doi:10.1186/1471-2105-7-160" in text
    assert not any(words in text for words in ("reciprocal", "Jensen", tmp_path.name))
