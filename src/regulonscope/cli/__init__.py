"""The `regulonscope` command. A subcommand's code is imported on use, to keep `--help` quick."""

import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from regulonscope.cli.options import parser
from regulonscope.core.steps import WARNING, plain_errors


def main(arguments: Sequence[str] | None = None) -> None:
    options, others = parser().parse_known_args(arguments)
    if others and options.command != "run":
        parser().error(f"unrecognized arguments: {' '.join(others)}")
    logging.basicConfig(format=f"{WARNING}%(message)s")
    try:
        with plain_errors():
            _dispatch(options, others)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _dispatch(options: Namespace, others: Sequence[str]) -> None:
    if options.command == "example":
        from regulonscope.cli.example import copy_example

        copy_example(options.folder)
    elif options.command == "init":
        from regulonscope.cli.init import init

        init(options.file, options.genomes, options.reference, options.gene_sets)
    elif options.command == "relatives":
        from regulonscope.cli.relatives import relatives

        relatives(
            options.reference,
            options.genomes,
            options.taxon,
            options.count,
            options.output,
            options.datasets_url,
            options.cores,
        )
    elif options.command == "check":
        from regulonscope.cli.check import check
        from regulonscope.cli.run import find_configs

        configs = find_configs(options.configfile, options.directory, others)
        check(configs, options.directory, options.download, options.cores)
    else:
        from regulonscope.cli.run import find_configs, run

        configs = find_configs(options.configfile, options.directory, others)
        sys.exit(run(configs, options.directory, others, options.verbose))
