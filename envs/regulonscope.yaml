# For `--sdm conda`. The jobs take regulonscope itself from where Snakemake found it.
channels:
  - conda-forge
dependencies:
  - python >=3.11
  - biopython >=1.85
  - filelock >=3.16
  - jinja2 >=3.1
  - llvmlite >=0.50
  - markupsafe >=2.1
  - numba >=0.68
  - numpy >=2.0
  - openpyxl >=3.1
  - platformdirs >=4.2
  - pydantic >=2.9
  - pyyaml >=6.0
  - requests >=2.32
  - scipy >=1.14
  - tenacity >=9.0
  - urllib3 >=2.0
  - pip
  - pip:
      - markov-clustering >=0.0.6.dev0
      - pyjaspar >=4.0
      - pyrodigal >=3.6
