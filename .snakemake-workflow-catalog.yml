usage:
  mandatory-flags:
    desc: >-
      The Snakefile imports the regulonscope package, so first install the same version beside
      Snakemake, with `pip install git+URL`. Paths in a deployed config are relative to the working
      directory.
    flags: ""
  software-stack-deployment:
    conda: true
  report: true
