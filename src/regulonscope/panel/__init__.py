"""Choosing and judging the relatives of a genome, in seconds and before any ortholog is known."""
