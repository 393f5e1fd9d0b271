"""Reading the motif files that users download or type.

Biopython reads TRANSFAC. Its MEME reader rounds counts and drops the factor's name, and its bare
matrix readers skip a damaged line without a word, so those formats are read here.
"""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

import numpy as np
from Bio.Data.IUPACData import ambiguous_dna_values
from Bio.motifs import transfac

from regulonscope.core.arrays import Floats
from regulonscope.core.dna import BASES
from regulonscope.core.errors import UserError
from regulonscope.core.limits import read_text
from regulonscope.motifs.motif import Motif

ASSUMED_SITES = 20  # behind a matrix of frequencies, as in the MEME suite
MAX_WIDTH = 300
MAX_MEGABYTES = 20
_MOST_SITES = 1e12
_ROUNDING = 0.1  # how far printed frequencies may sum from one

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's #DIV/0!
_SITE = re.compile(f"[{''.join(ambiguous_dna_values)}]+", re.IGNORECASE | re.ASCII)
_FLANKED_SITE = re.compile("[a-z]*([A-Z]+)[a-z]*")
_TRANSFAC_HEADER = re.compile(r"^P[0O][ \t]", re.MULTILINE)
_TRANSFAC_LINE = re.compile(r"^(?:AC|ID|NA|DE|P[0O]|\d+)[ \t].*", re.MULTILINE)
_NOT_A_NAME = re.compile(r"(MEME|STREME|DREME)-\d+|width|[\d.]+")


def read_motifs(path: Path) -> list[Motif]:
    """The motifs of a file in any format that docs/known-motifs.md lists, told by its content."""
    lines = [line.strip() for line in read_text(path, MAX_MEGABYTES).split("\n")]
    try:
        motifs = list(_parse(lines))
    except ValueError as error:
        raise UserError(f"{path}: {error}") from error
    if not motifs:
        raise UserError(
            f"{path}: no motifs found; give MEME, JASPAR, TRANSFAC or HOMER matrices,"
            " or aligned sites"
        )
    stem = Path(path.name.removesuffix(".gz")).stem
    return [
        Motif(motif.counts, name=motif.name or (f"{stem}_{number}" if len(motifs) > 1 else stem))
        for number, motif in enumerate(motifs, start=1)
    ]


def _parse(lines: list[str]) -> Iterator[Motif]:
    content = [line for line in lines if line and not _COMMENT.match(line)]
    sequences = [line for line in content if not line.startswith(">")]
    if any(line.startswith(("MEME version", "letter-probability")) for line in content):
        yield from _meme_motifs(content)
    elif any(_TRANSFAC_HEADER.match(line) for line in content):
        yield from _transfac_motifs(content)
    elif sequences and all(_SITE.fullmatch(line) for line in sequences):
        yield _motif_of_sites(content)
    else:
        for block in _blocks(lines):
            yield _motif(_name_in(block.title), block.columns())


def _motif(name: str, columns: Sequence[Sequence[float]], sites: float | None = None) -> Motif:
    """Check a matrix, and turn it into counts. `sites` is their number, if the file states it."""
    label = f"the matrix '{name}'" if name else "a matrix"
    if not 1 < len(columns) <= MAX_WIDTH:
        raise ValueError(f"{label} has {len(columns)} positions, not 2 to {MAX_WIDTH}")
    if any(len(column) != len(BASES) for column in columns):
        raise ValueError(f"{label} does not have four numbers (A, C, G, T) at every position")
    counts = np.array(columns, dtype=np.float64)
    if not (0 < np.abs(counts).max() <= _MOST_SITES and (sites or 0) <= _MOST_SITES):
        raise ValueError(f"{label} holds neither counts nor frequencies")
    if np.any(counts < 0):
        counts = _frequencies_from_log_odds(counts, label)
    counts[~counts.any(axis=1)] = counts.sum(axis=1).max() / len(BASES)
    totals = counts.sum(axis=1, keepdims=True)
    if sites is None:
        sites = ASSUMED_SITES if np.all(totals < 1 + _ROUNDING) else float(totals.max())
    # Every position gets the same total: some files of percentages write 100 as 1.
    return Motif(counts / totals * sites, name=name)


def _frequencies_from_log_odds(scores: Floats, label: str) -> Floats:
    """Undo log(frequency / background), with the one base and background that give sums of one."""
    fits = []
    for base in (2, np.e, 10):
        odds = base ** np.clip(scores, -100, 100)
        equations = np.vstack([odds, np.ones(len(BASES))])
        background = np.linalg.lstsq(equations, np.ones(len(equations)))[0]
        if background.min() > 0 and np.allclose(equations @ background, 1, atol=_ROUNDING / 4):
            fits.append(odds * background)
    if len(fits) != 1:
        raise ValueError(f"{label} holds scores that are not plain log-odds; give its counts")
    frequencies: Floats = fits[0]
    return frequencies


def _meme_motifs(lines: list[str]) -> Iterator[Motif]:
    sections: list[str] = re.split(r"^MOTIF\b", "\n".join(lines), flags=re.MULTILINE)
    for section in sections[1:]:
        identifier, alternative = _first_two_words(section.partition("\n")[0])
        name = alternative if alternative and not _NOT_A_NAME.fullmatch(alternative) else identifier
        found = re.search("^letter-probability matrix(.*)", section, flags=re.MULTILINE)
        if not found:
            raise ValueError(f"the motif '{name}' has no letter-probability matrix")
        stated = dict(re.findall(r"\b(w|nsites)\s*=\s*(\d+\.?\d*)", found[1]))
        rows = map(_cells, section[found.end() + 1 :].splitlines())
        columns = [_numbers(cells) for cells in takewhile(_is_row, rows)]
        if len(columns) != float(stated.get("w", len(columns))):
            raise ValueError(f"the motif '{name}' has {len(columns)} rows, but w= {stated['w']}")
        yield _motif(name, columns, float(stated.get("nsites", 0)) or ASSUMED_SITES)


def _transfac_motifs(lines: list[str]) -> Iterator[Motif]:
    # One record at a time: Biopython gives a record with no matrix the matrix before it.
    for text in re.split("^//.*", "\n".join(lines), flags=re.MULTILINE):
        matrices = len(_TRANSFAC_HEADER.findall(text))
        if matrices > 1:
            raise ValueError("a line of '//' must stand between TRANSFAC matrices")
        if not matrices:
            continue
        kept = "\n".join(_TRANSFAC_LINE.findall(text))
        (record,) = transfac.read(io.StringIO(f"{kept}\n//"), strict=False)
        description = record.get("DE", "")
        one_word = description if len(description.split()) == 1 else ""
        name = record.get("NA") or one_word or record.get("ID") or record.get("AC", "")
        yield _motif(name, list(zip(*(record.counts[base] for base in BASES), strict=True)))


def _motif_of_sites(lines: list[str]) -> Motif:
    sites = lines
    if any(line.startswith(">") for line in lines):
        unnamed, *records = re.split("^>.*", "\n".join(lines), flags=re.MULTILINE)
        if unnamed:
            raise ValueError("some sites have a line with '>' above them, but the first has none")
        sites = ["".join(record.split()) for record in records]
    # JASPAR and RegulonDB print a site in capitals between flanks in lower case.
    cores = [found[1] for site in sites if (found := _FLANKED_SITE.fullmatch(site))]
    if len(cores) == len(sites) and len(set(map(len, cores))) == 1 and len(cores[0]) > 1:
        sites = cores
    shortest, longest = min(map(len, sites)), max(map(len, sites))
    if shortest != longest or longest > MAX_WIDTH:
        raise ValueError(
            f"sites must be aligned, and of one length up to {MAX_WIDTH};"
            f" these have {shortest} to {longest} letters"
        )
    shares = {
        letter: [(base in bases) / len(bases) for base in BASES]
        for letter, bases in ambiguous_dna_values.items()
    }
    columns = np.sum([[shares[letter] for letter in site.upper()] for site in sites], axis=0)
    return _motif("", columns.tolist(), len(sites))


@dataclass
class _Block:
    """A run of lines of numbers, with what was written above and before them."""

    title: str = ""
    column_order: str = ""
    row_order: str = ""
    rows: list[list[float]] = field(default_factory=list)

    def columns(self) -> Sequence[Sequence[float]]:
        """The counts of A, C, G and T at each position."""
        if len(set(map(len, self.rows))) > 1:
            raise ValueError(f"the lines of the matrix '{self.title}' differ in length")
        matrix = np.array(self.rows)
        if self.row_order:
            if sorted(self.row_order) != list(BASES):
                raise ValueError(f"the matrix '{self.title}' needs one line each for A, C, G and T")
            matrix = matrix[-len(BASES) :].T  # a line above them may number the positions
        elif matrix.shape[1] == 5 and matrix[0, 0] <= 1 and np.all(np.diff(matrix[:, 0]) == 1):
            matrix = matrix[:, 1:]
        elif len(matrix) == len(BASES) and not self.column_order and _has_a_row_per_base(matrix):
            matrix = matrix.T
        if matrix.shape[1] == len(BASES):
            order = self.row_order or self.column_order or BASES
            matrix = matrix[:, [order.index(base) for base in BASES]]
        return list(matrix.tolist())


def _has_a_row_per_base(matrix: Floats) -> bool:
    """Of four unlabelled lines. In a square, only the totals of positions are all alike."""
    if matrix.shape[1] != len(BASES):
        return True
    down, across = (
        np.allclose(totals, totals.mean(), rtol=0.02) for totals in (matrix.sum(0), matrix.sum(1))
    )
    if down == across:
        raise ValueError("a matrix of 4 by 4 can be read both ways; label its A, C, G and T")
    return down


def _blocks(lines: list[str]) -> Iterator[_Block]:
    block = _Block()
    for line in lines:
        cells = [] if _COMMENT.match(line) else _cells(line)
        base = cells[0].upper() if len(cells) > 1 and cells[0].upper() in set(BASES) else ""
        values = cells[1:] if base else cells
        is_row = not line.startswith(">") and _is_row(values)
        # Only under a title or a header can a matrix go on after an empty line.
        is_bare = not (block.title or block.column_order or block.row_order)
        ends = len(block.row_order) == 4 if is_row else bool(cells or is_bare)
        if block.rows and ends:
            yield block
            block = _Block()
        if is_row:
            block.row_order += base
            block.rows.append(_numbers(values))
        elif sorted(cell.upper() for cell in cells[-4:]) == list(BASES):
            block.column_order = "".join(cells[-4:]).upper()
        elif line.startswith(">") or (len(cells) == 2 and not block.title):
            block.title = line
    if block.rows:
        yield block


def _is_row(cells: list[str]) -> bool:
    """A line of numbers, even if its first is damaged; but not "Pos 1 2 3" or "Ent= 1.2 0.2"."""
    numeric = [bool(_NUMBER.fullmatch(cell)) for cell in cells]
    if any(numeric[:1]):
        return True
    numbering = cells[1:] == [str(number) for number in range(1, len(cells))]
    return sum(numeric) >= max(3, len(cells) - 2) and not (numbering or cells[0].endswith("="))


def _name_in(title: str) -> str:
    """The factor in JASPAR's ">ID name", HOMER's ">consensus name(family)/..." or "Key name"."""
    first, second = _first_two_words(title.removeprefix(">"))
    if not title.startswith(">"):
        return second if first in {"Gene", "Motif", "TF", "Name"} else first
    if _NUMBER.fullmatch(second) or not second:
        return first
    return re.split("[,(/]", second)[0] if _SITE.fullmatch(first) else second


def _first_two_words(text: str) -> list[str]:
    return [*text.split(), "", ""][:2]


def _cells(line: str) -> list[str]:
    if re.search(r"\d[\s;]+-?\d", line):
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)  # with other separators, a decimal comma
    return re.findall(r'[^\s,;:|\[\]"]+', line)


def _numbers(cells: list[str]) -> list[float]:
    if not all(_NUMBER.fullmatch(cell) for cell in cells):
        raise ValueError(f"a line of a matrix holds more than numbers: {' '.join(cells)[:60]}")
    return [float(cell) for cell in cells]
