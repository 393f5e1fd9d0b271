cores: all
rerun-incomplete: true
# The jobs are alike, so solving for their best order only costs time.
scheduler: greedy

# Snakemake runs these lines before it opens the config, and so a bad file gets a plain message.
__use_yte__: true
__definitions__:
  - from regulonscope.cli.early import check_config_files
  - check_config_files()
