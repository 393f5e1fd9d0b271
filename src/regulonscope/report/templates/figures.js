// The figures. They carry their own colours and fonts, so that a saved SVG looks as on the page.

const BASE_COLOURS = { A: "#00875f", C: "#0067b0", G: "#b87700", T: "#c8372d", N: "#5b6875" };
const STATES = {
  site: { fill: "#0067b0", words: "site" },
  none: { fill: "#d5dce2", words: "promoter with no site" },
  cut: { fill: "#f2c46d", words: "promoter cut off by a contig's end" },
  absent: { fill: "#ffffff", words: "no ortholog with a promoter" },
  lacking: { fill: "#ffffff", words: "gene absent" },
  unknown: { fill: "#efe6f5", words: "not compared, as it is no protein" },
};
const PROMOTER_STATES = ["site", "none", "cut", "absent"];
const GROUP_STATES = ["site", "none", "cut", "lacking", "unknown"]; // in the order of atlas.State
const LINE = 17; // pixels per row
const MANY_GENOMES = 45; // more get narrow columns, so that a row still fits a page
const WIDE = { step: LINE, filling: LINE - 3, inset: 8, angle: -45, size: 12, rise: 0.72 };
const NARROW = { step: 7, filling: 6, inset: 6, angle: -90, size: 7, rise: 0.58 };
const LETTER = 7; // a generous mean width of a label's letters

const text = (x, y, words, attributes = {}) => svg("text", { x, y, ...attributes }, words);
const rect = (x, y, width, height, fill, tip) =>
  svg("rect", { x, y, width, height, fill }, tip && svg("title", {}, tip));
const widthOf = (labels) => LETTER * Math.max(0, ...labels.map((label) => label.length)) + 12;

function drawing(width, height, ...parts) {
  const font = { "font-family": "sans-serif", "font-size": 12 };
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...font }, parts);
}

function figure(node, fileName, caption) {
  const save = html("button", {}, "Save as SVG");
  save.onclick = () => {
    const copy = node.cloneNode(true);
    // Each letter is written out, as drawing programs differ on references.
    for (const use of copy.querySelectorAll("use")) {
      const letter = document.querySelector(use.getAttribute("href")).cloneNode();
      letter.removeAttribute("id");
      use.replaceWith(filled(letter, { transform: use.getAttribute("transform") }, []));
    }
    const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
    html("a", { href: URL.createObjectURL(file), download: `${fileName}.svg` }).click();
  };
  const words = html("figcaption", { class: "note" }, caption, " ", save);
  return html("figure", {}, html("div", { class: "scroll" }, node), words);
}

/** A logo of the page, enlarged and with axes. */
function largeLogo(small) {
  const [columns, step, top, height, left] = [small.viewBox.baseVal.width / 10, 24, 8, 96, 40];
  const letters = svg("g", { transform: `translate(${left} ${top}) scale(${step / 10})` }, [
    ...small.cloneNode(true).children,
  ]);
  const middle = { "text-anchor": "middle", "font-size": 10 };
  return drawing(
    left + step * columns + 8,
    top + height + 18,
    letters,
    rect(left - 4, top, 1, height, "#1c2630"),
    [0, 1, 2].map((bits) => text(left - 15, top + height * (1 - bits / 2) + 4, `${bits}`)),
    text(-top - height / 2, 12, "bits", { transform: "rotate(-90)", ...middle }),
    Array.from({ length: columns }, (_, column) =>
      text(left + step * (column + 0.5), top + height + 14, `${column + 1}`, middle),
    ),
  );
}

function colouredBases(x, y, sequence) {
  const letters = [...sequence].map((base) => svg("tspan", { fill: BASE_COLOURS[base] }, base));
  const font = { "font-family": "monospace", "font-weight": "bold", "font-size": 13 };
  return text(x, y, letters, font);
}

/** rows: [{label, sequence or remark, cells: [{state, tip}] per genome}] */
function conservationMap(genomes, rows, states) {
  const { step, filling, inset, angle, size, rise } = genomes.length > MANY_GENOMES ? NARROW : WIDE;
  const slanted = rise * widthOf(genomes);
  const left = widthOf(rows.map((row) => row.label));
  const right = left + step * genomes.length + 10;
  const top = slanted + 8;
  const bottom = top + LINE * rows.length + 8;
  const beside = Math.max(...rows.map((row) => 8 * (row.sequence ?? row.remark).length));
  const keyLefts = states.map((_, number) =>
    states.slice(0, number).reduce((x, each) => x + LINE + widthOf([STATES[each].words]), 4),
  );
  const square = (x, y, state, tip, width = LINE - 3) =>
    filled(rect(x, y, width, LINE - 3, STATES[state].fill, tip), { stroke: "#c3ccd4" }, []);
  return drawing(
    Math.max(right + Math.max(slanted, beside), keyLefts.at(-1) + 260),
    bottom + LINE,
    genomes.map((name, column) =>
      text(0, 0, name, {
        transform: `translate(${left + step * column + inset} ${top - 5}) rotate(${angle})`,
        "font-size": size,
      }),
    ),
    rows.map((row, number) => [
      text(left - 6, top + LINE * number + 11, row.label, { "text-anchor": "end" }),
      row.cells.map((cell, column) =>
        square(left + step * column, top + LINE * number, cell.state, cell.tip, filling),
      ),
      row.sequence
        ? colouredBases(right, top + LINE * number + 11, row.sequence)
        : text(right, top + LINE * number + 11, row.remark),
    ]),
    states.map((state, number) => [
      square(keyLefts[number], bottom, state),
      text(keyLefts[number] + LINE + 2, bottom + 11, STATES[state].words),
    ]),
  );
}

/** rows: [{label, sequence}] */
function alignment(rows) {
  const left = widthOf(rows.map((row) => row.label));
  const right = left + 8 * Math.max(...rows.map((row) => row.sequence.length)) + 12;
  return drawing(
    right,
    LINE * rows.length + 4,
    rows.map((row, number) => [
      text(0, LINE * number + 13, row.label),
      colouredBases(left, LINE * number + 13, row.sequence),
    ]),
  );
}

/** rows: [{label, from, to, marks: [{from, to, fill, tip}]}], in bases from the gene's start. */
function tracks(rows) {
  const [least, most] = [
    Math.min(...rows.map((r) => r.from)),
    Math.max(0, ...rows.map((r) => r.to)),
  ];
  const [left, width, top] = [widthOf(rows.map((row) => row.label)) + 10, 720, 24];
  const x = (base) => left + (width * (base - least)) / (most - least);
  const height = top + LINE * rows.length;
  const step = most - least > 1000 ? 500 : 50;
  const ticks = [];
  for (let base = Math.ceil(least / step) * step; base <= most; base += step) ticks.push(base);
  const span = (part, y, thickness, fill) =>
    rect(x(part.from), y - thickness / 2, x(part.to) - x(part.from), thickness, fill, part.tip);
  return drawing(
    left + width + 40,
    height,
    ticks.map((base) => [
      rect(x(base), top - 6, 1, height, "#e6eaee"),
      text(x(base), 12, base ? `${base}` : "gene start", { "text-anchor": "middle" }),
    ]),
    rows.map((row, number) => [
      text(left - 10, top + LINE * number + 12, row.label, { "text-anchor": "end" }),
      span(row, top + LINE * number + 8, 2, "#a9b4be"),
      row.marks.map((mark) => span(mark, top + LINE * number + 8, 11, mark.fill)),
    ]),
  );
}
