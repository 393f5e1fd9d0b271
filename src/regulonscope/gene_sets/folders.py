"""The folder of each gene set's results, and a name that tells it from the others."""

from collections.abc import Sequence
from itertools import count

from regulonscope.core.files import safe_name

WHOLE_GENOME_FOLDER = "genome"
_LONGEST_FOLDER = 120  # leaves room in a file name of 255 bytes


def unique_folders(names: Sequence[str]) -> list[str]:
    """Safe names, numbered where they clash. A numbered one never takes another list's own."""
    wishes = [safe_name(name)[:_LONGEST_FOLDER] for name in names]
    wished = {wish.lower() for wish in wishes}
    taken = {WHOLE_GENOME_FOLDER}
    folders = []
    for wish in wishes:
        folder, numbers = wish, count(2)
        while folder.lower() in taken or (folder != wish and folder.lower() in wished):
            folder = f"{wish}_{next(numbers)}"
        taken.add(folder.lower())
        folders.append(folder)
    return folders


def unique_names(names: Sequence[str], folders: Sequence[str]) -> list[str]:
    """A set whose name is taken, as by a file of that name elsewhere, goes by its folder."""
    taken, unique = {WHOLE_GENOME_FOLDER}, []
    for name, folder in zip(names, folders, strict=True):
        unique.append(folder if name in taken else name)
        taken.add(name)
    return unique
