"""Who binds a motif: candidate regulators, ranked by what the genomes show."""
