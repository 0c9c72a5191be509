package plan

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const maxShards = 1_000_000

// A Shard is the runs whose index is Index modulo Count. The zero Shard is all of them.
type Shard struct{ Index, Count int64 }

// ParseShard reads I/N, or "slurm" for the present task of a job array.
func ParseShard(text string, getenv func(string) string) (Shard, error) {
	if strings.EqualFold(text, "slurm") {
		return slurmShard(getenv)
	}
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseInt(i, 10, 64)
	count, countErr := strconv.ParseInt(n, 10, 64)
	if indexErr != nil || countErr != nil {
		return Shard{}, errors.New("write I/N, such as 0/3, or slurm")
	}
	return newShard(index, count)
}

func newShard(index, count int64) (Shard, error) {
	switch {
	case count < 1 || count > maxShards:
		return Shard{}, fmt.Errorf("the number of shards must be from 1 to %d", maxShards)
	case index < 0 || index >= count:
		return Shard{}, fmt.Errorf("shards count from 0, so I must be from 0 to %d", count-1)
	}
	return Shard{index, count}, nil
}

// slurmShard numbers the tasks of an evenly spaced array from 0. It works out the
// step, since some versions of Slurm always report 1.
func slurmShard(getenv func(string) string) (Shard, error) {
	task := map[string]int64{}
	for _, name := range []string{"ID", "MIN", "MAX", "COUNT"} {
		value, err := strconv.ParseInt(getenv("SLURM_ARRAY_TASK_"+name), 10, 64)
		if err != nil {
			return Shard{}, fmt.Errorf("SLURM_ARRAY_TASK_%s is not set to a number; submit the job with sbatch --array, or write I/N", name)
		}
		task[name] = value
	}
	offset := task["ID"] - task["MIN"]
	span := task["MAX"] - task["MIN"]
	gaps := task["COUNT"] - 1
	step := max(span/max(gaps, 1), 1)
	if stated, _ := strconv.ParseInt(getenv("SLURM_ARRAY_TASK_STEP"), 10, 64); stated > 1 {
		step = stated
	}
	if gaps < 0 || span/step != gaps || offset%step != 0 || offset < 0 || offset > span {
		return Shard{}, errors.New("the tasks of the job array are not evenly spaced; use --array=FIRST-LAST or FIRST-LAST:STEP, or write I/N")
	}
	return newShard(offset/step, gaps+1)
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Size returns how many of a plan's runs are in the shard.
func (s Shard) Size(runs int64) int64 {
	count := max(s.Count, 1)
	return (runs - s.Index + count - 1) / count
}

// Run returns the index of the shard's nth run.
func (s Shard) Run(n int64) int64 { return s.Index + n*max(s.Count, 1) }

// Has reports whether a run is in the shard.
func (s Shard) Has(index int64) bool { return index%max(s.Count, 1) == s.Index }

// Position undoes [Shard.Run].
func (s Shard) Position(index int64) int64 { return index / max(s.Count, 1) }
