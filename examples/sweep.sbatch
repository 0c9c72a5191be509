#!/bin/sh
#SBATCH --job-name=frob
#SBATCH --array=0-15
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#
# One shard of an experiment in each task of a job array:
#
#   sbatch examples/sweep.sbatch examples/growth.toml results
#   frob merge results --out results
#
# If tasks run out of time, submit the array again. Finished shards return at
# once, and the rest resume. You can also submit just some of its tasks:
#
#   sbatch --array=3,4,9 examples/sweep.sbatch examples/growth.toml results
exec frob sweep "$1" --out "$2" --shard slurm --jobs "${SLURM_CPUS_PER_TASK:-1}"
