# Use with `--workflow-profile slurm`. It needs the package's `slurm` extra.
# Your account and partition go on the command line; see docs/clusters.md.
executor: slurm
jobs: 50
# The most that one submitted job may ask for. A group runs this many of its steps at a time.
cores: 4
# For the steps that stay on the submitting machine: downloads, checks and the record.
local-cores: 2
# Each retry doubles a job's memory and time.
retries: 2
latency-wait: 60
rerun-incomplete: true
scheduler: greedy

# Steps that take seconds share a job, and so one wait in the queue.
groups:
  read_genome: genomes
  read_promoters: genomes
  find_orthologs: orthologs
  read_orthologs: orthologs
  tabulate_orthologs: promoters
  borrow_names: promoters
  build_promoters: promoters
  select_promoters: promoters
  write_promoters: promoters
  make_decoys: promoters
  prepare_pairs: promoters
  find_footprints: footprints
group-components:
  genomes: 8
  orthologs: 8
  promoters: 8
  footprints: 4

# Snakemake runs these lines before it opens the config, and so a bad file gets a plain message.
__use_yte__: true
__definitions__:
  - from regulonscope.cli.early import check_config_files
  - check_config_files()
