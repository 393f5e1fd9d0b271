"""A look at the config files before Snakemake's own, which ends in a traceback for a bad one.

The profiles call this, as they are all of ours that plain `snakemake` reads before those files.
"""

from argparse import ArgumentParser
from pathlib import Path

from regulonscope.config.loading import read_yaml
from regulonscope.core.steps import plain_errors


def check_config_files() -> None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", type=Path, default=[])
    with plain_errors():
        for path in parser.parse_known_args()[0].configfile:
            read_yaml(path)
