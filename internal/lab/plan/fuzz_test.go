package plan_test

import (
	"slices"
	"strings"
	"testing"

	"frobworld/internal/lab/plan"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
	"frobworld/internal/text/tomlfile"
)

func FuzzAxis(f *testing.F) {
	for _, text := range []string{"INIT_HARES=1,5:−3:-3", "hare_birth_rate=0:.5:0.125", "spread=1,max(weight,1)", "MAX_ANIMALS=-9223372036854775808:9223372036854775807:9223372036854775807"} {
		f.Add(text)
	}
	preset := testkit.Load(f, "wolf-classic").Preset
	f.Fuzz(func(t *testing.T, text string) {
		name, list, _ := tomlfile.CutAssignment(text)
		axis, err := plan.Entry{Name: name, Values: []string{list}, Where: "--vary"}.Axis(preset)
		if err != nil {
			texttest.Placed(t, err, "--vary", "")
			return
		}
		if n := len(axis.Labels); n == 0 || n > plan.MaxPoints || n != len(axis.Values) {
			t.Fatalf("%d labels and %d values", n, len(axis.Values))
		}
		again, err := plan.Entry{Name: axis.Name, Values: axis.Labels, Listed: true}.Axis(preset)
		if err != nil || !slices.Equal(again.Values, axis.Values) {
			t.Fatalf("%q comes back as %q, %v", axis.Values, again.Values, err)
		}
	})
}

func FuzzShard(f *testing.F) {
	f.Add("2/3", "", "", "", "", "")
	f.Add("slurm", "7", "1", "10", "4", "3")
	f.Add("slurm", "0", "0", "1999999", "2000000", "1")
	f.Fuzz(func(t *testing.T, text, id, first, last, count, step string) {
		task := map[string]string{"ID": id, "MIN": first, "MAX": last, "COUNT": count, "STEP": step}
		shard, err := parseShard(text, func(name string) string { return task[strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")] })
		if err != nil {
			return
		}
		// A manifest holds the shard as text.
		if again, err := plan.ParseShard(shard.String()); again != shard || err != nil {
			t.Fatalf("%v comes back as %v, %v", shard, again, err)
		}
		const runs = 1000
		if size := shard.Size(runs); shard.Run(size) < runs || size > 0 && shard.Run(size-1) >= runs {
			t.Fatalf("%v has %d of %d runs", shard, size, runs)
		}
	})
}
