# Override these with --configfile FILE or --config NAME=VALUE.
patterns: guides.fa
inputs: [genome.fa]
output: hits.tsv
edits: 3         # -k
report: minima
arguments: ""    # more for `warpsift search`, such as "--pam NGG"
groups: 1        # how many jobs share the patterns for each input
threads: 4
gpus: 0          # 1 asks the scheduler for a GPU a job; with 0 a job still uses one that it finds, if that pays
warpsift: warpsift
