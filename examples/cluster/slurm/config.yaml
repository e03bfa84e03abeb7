# A Snakemake profile for Slurm. It needs the package snakemake-executor-plugin-slurm.
# Add your cluster's slurm_partition and slurm_account under default-resources.
executor: slurm
jobs: 50
latency-wait: 60
retries: 2
rerun-incomplete: true
default-resources:
  runtime: 60
