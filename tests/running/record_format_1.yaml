# The record of a regulonscope run. It is a config too. To repeat the run:
#   regulonscope run --configfile record.yaml --directory NEW_FOLDER
genomes:
- /data/example/genomes
reference: escherichia_coli_K12
promoters: []
gene_sets:
- /data/example/sos_and_noise.txt
whole_genome: null
orthologs: null
operons: null
known_motifs: null
categories: null
regulons: null
expression: null
method: phylogrow
seed: 1
genetic_code: 11
ortholog_evalue: 1.0e-10
permute_orthologs: false
differential_expression:
  min_log2_fold_change: 1.0
  max_p_value: 0.05
  p_values: adjusted
regions:
  max_length: 400
  min_length: 50
  into_gene: 0
  into_neighbour: 0
  ribosome_site: 12
  mask_repeats: true
screening:
  max_q_value: 0.05
  min_score: 0.0
  model: all_genomes
phylogrow:
  max_q_value: 0.05
  seeds: 4500
  start_from: null
  regulator: null
blocksampler:
  runs: 100
  prior: 0.2
  seed_width: 16
  max_width: 30
  block_consensus: 1.32
  weighted: true
  match_score: 0.4
  mismatch_penalty: 0.2
  alignment_p_value: null
  inflation: 2.0
  motif_consensus: 1.1
  min_loci: 3
  refine: true
  min_evidence: 2.0
phyloclus:
  widths:
  - 8
  - 12
  - 16
  - 20
  - 24
  - 28
  repeats: 1
  top: 3
  max_motifs: 6
  weighted: true
  two_blocks: independent
  block_widths:
  - 8
  - 12
  min_gap: 12
  max_gap: 15
  cluster_width: null
  cluster_block_width: null
  concentration: null
  chains: 3
  sweeps: 20
  min_probability: 0.75
  min_loci: 3
  min_strength: 15.0
pairs:
  matrices: []
  collection: vertebrates
  seeds: []
  negatives: null
  negative_count: 2040
  ortholog_promoters: null
  orthologs: null
  ortholog_genome: null
  model: null
  min_core_similarity: 0.8
  min_matrix_similarity: 0.79
  sites_kept: 0.8
  max_gap: 250
  scheme: both
  borders_by: likelihood
  sliding_lengths:
  - 20
  - 50
  - 100
  t_test_p_value: 0.005
  min_positives: 0.8
  max_negatives: 0.4
  min_subset: 0.3
  max_subset: 0.7
  max_overlap: 0.2
  max_couples: 4
  model_factors: 12
  folds: 5
  permutations: 200
record:
  format: 1
  versions:
    regulonscope: 0.1.0+ad94157b91df
    python: 3.11.7
    snakemake: 9.27.2
    biopython: '1.89'
    jinja2: 3.1.6
    llvmlite: 0.50.0
    markov-clustering: 0.0.6.dev0
    numba: 0.68.1
    numpy: 2.4.6
    openpyxl: 3.1.5
    pyjaspar: 4.0.0
    pyopal: 0.7.3
    pyrodigal: 3.7.1
    scipy: 1.17.1
  inputs:
  - role: genome escherichia_coli_K12
    name: escherichia_coli_K12.gbk.gz
    sha256: f5ccb73d0c68da186481e842b5d7df2bdcbb99b9edbc30f8abc8927dd589d4d4
  - role: genome klebsiella_pneumoniae_HS11286
    name: klebsiella_pneumoniae_HS11286.fna.gz
    sha256: 58879e19173a8c94872d27f2c9c1410e34620053159886919edf119a9778c10f
  - role: genome vibrio_cholerae_N16961
    name: vibrio_cholerae_N16961.fna.gz
    sha256: ef8ecca73105608a904c9e81973ef3af472096e349a463fbec324411c6566cc9
  - role: gene_sets
    name: sos_and_noise.txt
    sha256: 03427193ad15f2776b5c2015271e9c8265fa667e567c9ad76d1513895596faeb
