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

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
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
