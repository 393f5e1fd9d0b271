"""The site-pair promoter model of Shelest and Wingender 2005. In the order of the work:

inputs        sources, library, names, factors; cohort, duplicates, negatives; all in a study
sites         match, thresholds, pairing, borders
the q-values  enrichment, significant, singles
the model     search, assembly, chance
error rates   trial, rating, permutation, verdicts; analysis runs all this, and gives the results
output        model, screening, outcome, files
"""
