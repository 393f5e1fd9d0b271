// The views of one motif and of one gene. The address names what is shown: #m001 or #gene-17.

const { wholeGenome, complete, rowsInFigures, genomes, nearestFirst, motifs, promoters, genes } =
  JSON.parse(document.getElementById("details").textContent);
const MATCHES_SHOWN = 100;
const COLOURS = { discovered: "#0067b0", screened: "#d98e00", footprint: "#8795a1" };

const hitsAt = {}; // by promoter: [{id, finding, target}]
for (const [id, { finding, targets = [] }] of Object.entries(motifs)) {
  for (const target of targets) (hitsAt[target.promoter] ??= []).push({ id, finding, target });
}

const labelOf = (gene) => genes[gene].name || genes[gene].id;
const geneOf = (target) => promoters[target.promoter].operon[0];
const geneLink = (gene) => html("a", { href: `#gene-${gene}` }, labelOf(gene));
const motifLink = (id) => html("a", { href: `#${id}` }, id);
const dna = (sequence) => html("span", { class: "dna" }, sequence);
const note = (...words) => html("p", { class: "note" }, words);
const spaced = (nodes) => nodes.flatMap((node, number) => (number ? [", ", node] : [node]));
const inList = (listed) => (wholeGenome ? "" : listed ? "yes" : "no");
const unbroken = (words) => html("span", { class: "unbroken" }, words);
const small = (value) =>
  value != null ? unbroken(value < 0.001 ? value.toExponential(1) : value) : "";

const SITE_HEADINGS = [
  "Site",
  "Position",
  "Tier",
  "Relatives with a site",
  "p-value",
  "q-value",
  "Found by",
];

function siteCells(target) {
  const fromGene = target.offset - promoters[target.promoter].geneOffset;
  return [
    dna(target.sequence),
    `${fromGene + (fromGene >= 0)}`,
    target.tier,
    unbroken(`${target.holding} of ${target.judged}`),
    small(target.p),
    small(target.q),
    target.discovered ? "discovery" : "screening",
  ];
}

/** A row for `tracks`, from [offset, width] spans in a promoter. */
function track(label, promoter, spans, fill) {
  const { geneOffset, sequence } = promoters[promoter];
  const marks = spans.map(([offset, width]) => ({
    from: offset - geneOffset,
    to: offset + width - geneOffset,
    fill,
    tip: sequence.slice(offset, offset + width),
  }));
  return { label, from: -geneOffset, to: sequence.length - geneOffset, marks };
}

const siteTrack = (label, target) =>
  track(
    label,
    target.promoter,
    target.sites,
    COLOURS[target.discovered ? "discovered" : "screened"],
  );
const siteIn = (target, genome) => (genome ? target.relatives[genome] : target.sequence);

function conservationRow(target) {
  const cells = nearestFirst.map((genome) => {
    const site = siteIn(target, genome);
    const region = promoters[target.promoter].regions[genome];
    const state = site ? "site" : { w: "none", c: "cut", "-": "absent" }[region];
    return { state, tip: `${genomes[genome]}: ${site ?? STATES[state].words}` };
  });
  return { label: labelOf(geneOf(target)), sequence: target.sequence, cells };
}

const genomeNames = () => nearestFirst.map((genome) => genomes[genome]);

function alignedSites(id, targets) {
  const withRelatives = targets.filter((target) => target.relatives);
  const choices = withRelatives.map((target) => `${labelOf(geneOf(target))} and its orthologs`);
  const choice = html(
    "select",
    { "aria-label": "Gene" },
    [...choices, "every target of the reference"].map((words) => html("option", {}, words)),
  );
  const chosen = () => {
    const target = withRelatives[choice.selectedIndex];
    return target ? sitesOfOrthologs(id, target) : sitesOfTargets(id, targets);
  };
  const box = html("div", { id: "aligned" }, chosen());
  choice.onchange = () => box.replaceChildren(chosen());
  return [html("h3", {}, "Aligned sites before ", choice), box];
}

function sitesOfTargets(id, targets) {
  const rows = targets.map((each) => ({ label: labelOf(geneOf(each)), sequence: each.sequence }));
  return figure(alignment(rows), `${id}_sites`, `The best site of ${id} before each target.`);
}

function sitesOfOrthologs(id, target) {
  const rows = nearestFirst
    .map((genome) => ({ label: genomes[genome], sequence: siteIn(target, genome) }))
    .filter((row) => row.sequence);
  const gene = labelOf(geneOf(target));
  return figure(
    alignment(rows),
    `${id}_${gene}`,
    `The best site of ${id} before ${gene} and its orthologs.`,
  );
}

function targetTable(targets) {
  const rows = targets.map((target) => {
    const { operon, searched, locus } = promoters[target.promoter];
    const sharing = targets.filter(
      (other) => other !== target && promoters[other.promoter].locus === locus,
    );
    return [
      geneLink(operon[0]),
      inList(searched),
      genes[operon[0]].product,
      spaced(operon.slice(1).map(geneLink)),
      spaced(sharing.map(geneOf).map(geneLink)),
      ...siteCells(target),
    ];
  });
  return table(
    [
      "Gene",
      "In the list",
      "Product",
      "Rest of its operon",
      "Region shared with",
      ...SITE_HEADINGS,
    ],
    rows,
  );
}

function regulatorView({ verdict, trackRecord, regulators }) {
  const rows = regulators.map(({ gene, label, product, share, reasons }) => [
    genes[gene] ? geneLink(gene) : label,
    product,
    `${share}`,
    reasons,
  ]);
  return html(
    "div",
    { id: "regulators" },
    html("h3", {}, "Who binds it?"),
    html("p", {}, verdict),
    note(trackRecord),
    rows.length ? table(["Candidate", "Product", "Share of the evidence", "Why"], rows) : null,
  );
}

/** The genes that have a site in relatives alone. */
function elsewhereView(id, { count, rows }) {
  if (!count) return null;
  const drawn = rows.map(({ label, product, states }) => {
    const cells = nearestFirst.map((genome) => {
      const state = GROUP_STATES[states[genome]];
      return { state, tip: `${genomes[genome]}: ${STATES[state].words}` };
    });
    return { label, remark: product, cells };
  });
  const which = rows.length < count ? `The first ${rows.length} of ${count} genes. ` : "";
  return html(
    "div",
    { id: "elsewhere" },
    html("h3", {}, "Targets in relatives alone"),
    figure(
      conservationMap(genomeNames(), drawn, GROUP_STATES),
      `${id}_relatives`,
      `${which}From a screen of each genome's own promoters, with the rest of each operon. ` +
        "A site in one genome alone may well be chance. regulons.tsv has the whole table.",
    ),
  );
}

function targetsView(id, { targets, targetCount, elsewhere }) {
  const drawn = targets.slice(0, rowsInFigures);
  const which =
    drawn.length < targetCount ? `The first ${drawn.length} of ${targetCount} targets. ` : "";
  return [
    html("h3", {}, "Targets"),
    note(
      "Each promoter's best site. Its position is that of its farthest base, where the gene starts at +1. ",
      targets.length < targetCount
        ? `These are ${targets.length} of ${targetCount}; targets.tsv has all.`
        : "",
    ),
    html("div", { id: "targets" }, targetTable(targets)),
    html(
      "div",
      { id: "conservation" },
      html("h3", {}, "Conservation"),
      figure(
        conservationMap(genomeNames(), drawn.map(conservationRow), PROMOTER_STATES),
        `${id}_conservation`,
        `${which}Genomes with the most orthologs come first. Point at a square to see that genome's site.`,
      ),
    ),
    alignedSites(id, targets),
    html("h3", {}, "Positions"),
    figure(
      tracks(drawn.map((target) => siteTrack(labelOf(geneOf(target)), target))),
      `${id}_positions`,
      `${which}Blue: the promoter's best site built the motif. Orange: screening added it.`,
    ),
    elsewhereView(id, elsewhere),
  ];
}

function motifView(id) {
  const logo = document.querySelector(`tr[data-motif="${id}"] .logo`);
  const motif = motifs[id];
  return [
    html("h2", {}, `Motif ${id} `, dna(logo.ariaLabel)),
    html("p", motif.finding ? {} : { class: "caution" }, motif.facts),
    figure(
      largeLogo(logo),
      `${id}_logo`,
      "From the sites of all genomes. Few sites make any logo look sharp.",
    ),
    regulatorView(motif),
    motif.validation ? [html("h3", {}, "Validation"), html("p", {}, motif.validation)] : null,
    motif.targets?.length
      ? targetsView(id, motif)
      : note("To keep this file small, its sites are in targets.tsv and sites.tsv alone."),
  ];
}

function markedSequence(sequence, footprints, sites) {
  const covers = (spans, at) =>
    spans.some(([offset, width]) => at >= offset && at < offset + width);
  const bases = [...sequence].map((base, at) => {
    const underlined = covers(footprints, at) ? html("u", {}, base) : base;
    return covers(sites, at) ? html("mark", {}, underlined) : underlined;
  });
  return html("p", { class: "dna promoter" }, bases);
}

function promoterView(promoter, gene) {
  const { operon, contig, sequence, footprints, searched } = promoters[promoter];
  const hits = hitsAt[promoter] ?? [];
  const status = (hit) => (hit.finding ? "finding" : "candidate");
  const rows = [
    track(searched ? "footprints" : "promoter", promoter, footprints, COLOURS.footprint),
    hits.map((hit) => siteTrack(`${hit.id} (${status(hit)})`, hit.target)),
  ];
  const siteRow = (hit) => [
    motifLink(hit.id),
    status(hit),
    ...siteCells(hit.target),
    `${contig}:${hit.target.start}`,
  ];
  const findings = hits.filter((hit) => hit.finding).flatMap((hit) => hit.target.sites);
  return [
    html(
      "h3",
      {},
      operon[0] === gene ? "Its promoter" : `Its operon's promoter, before ${labelOf(operon[0])}`,
    ),
    operon.length > 1 ? note("Predicted operon from here: ", spaced(operon.map(geneLink))) : null,
    figure(
      tracks(rows.flat()),
      `${labelOf(operon[0])}_promoter`,
      "Footprints are stretches that relatives conserve.",
    ),
    markedSequence(sequence, footprints, findings),
    note("Read towards the gene. Findings' sites are highlighted, and footprints underlined."),
    hits.length
      ? table(["Motif", "Status", ...SITE_HEADINGS, "Start"], hits.map(siteRow))
      : note("No motif of this report has a site here."),
  ];
}

const shownPromoters = (gene) => genes[gene].promoters.filter((promoter) => promoters[promoter]);

function geneView(gene) {
  const { id, name, product, listed } = genes[gene];
  const views = shownPromoters(gene).map((promoter) => promoterView(promoter, gene));
  const holders = Object.values(promoters).filter(({ operon }) => operon.includes(gene));
  const elsewhere = holders.length
    ? note(
        "It lies in the operon of ",
        spaced(holders.map(({ operon }) => geneLink(operon[0]))),
        ".",
      )
    : note(listed ? "It has no usable promoter." : "It is neither listed nor a target here.");
  return [
    html("h2", {}, name ? `Gene ${name} (${id})` : `Gene ${id}`),
    html("p", {}, product),
    views.length ? views : elsewhere,
    complete && listed
      ? null
      : note("Low-ranked motifs and weak targets are left out here; targets.tsv has all."),
  ];
}

function showMatches(query) {
  const wordsOf = ({ id, name, aliases, product }) => [id, name, aliases, product].join(" ");
  const isExact = ({ id, name }) =>
    [id, name].some((each) => each && each.toLowerCase() === query.trim().toLowerCase());
  const rank = (gene) => -2 * isExact(genes[gene]) - genes[gene].listed;
  const matches = Object.keys(genes)
    .filter((gene) => hasWords(wordsOf(genes[gene]), query))
    .map((gene) => [rank(gene), gene])
    .sort(([a], [b]) => a - b);
  const rows = matches.slice(0, MATCHES_SHOWN).map(([, gene]) => {
    const hits = shownPromoters(gene).flatMap((promoter) => hitsAt[promoter] ?? []);
    const findings = new Set(hits.filter((hit) => hit.finding).map((hit) => hit.id));
    const { id, listed, product } = genes[gene];
    return [geneLink(gene), id, inList(listed), product, spaced([...findings].map(motifLink))];
  });
  const headings = ["Gene", "Locus tag", "In the list", "Product", "Findings"];
  const count =
    rows.length < matches.length ? `The first ${rows.length} of ${matches.length} genes.` : "";
  show(
    "gene-matches",
    rows.length ? [table(headings, rows, false), note(count)] : note("No gene here matches."),
  );
}

function show(id, view) {
  const section = document.getElementById(id);
  section.replaceChildren();
  return filled(section, {}, [view]);
}

function follow(hash) {
  const gene = hash.match(/^#gene-(\d+)$/)?.[1];
  const motif = hash.match(/^#(m\d+)$/)?.[1];
  if (genes[gene]) return show("gene-view", geneView(Number(gene)));
  if (motifs[motif]) return show("motif-view", motifView(motif));
}

document.getElementById("gene-search").oninput = (event) => showMatches(event.target.value);
showMatches("");
if (motifs.m001?.finding) follow("#m001");
follow(location.hash)?.scrollIntoView();
onhashchange = () => follow(location.hash)?.scrollIntoView();
// A link to what the address already names changes no address, but should still lead there.
onclick = (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) onhashchange();
};
