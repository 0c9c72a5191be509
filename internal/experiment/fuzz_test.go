package experiment_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/experiment"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
	"frobworld/internal/text/tomlfile"
)

func FuzzExperimentFile(f *testing.F) {
	for _, text := range []string{
		"preset = 'a/b.toml'\nseeds = [3, 5]\nexport = ['founders']\n[set]\nINIT_ROCKS = 5\nspecies.a.genome = [1, 2]\n[vary]\nA = '1:3'\nB = [1, 2.5]",
		"format = 1\nruns = 5\nout = \"results\\new\"", "'' = 1", "[[vary.a]]",
	} {
		f.Add(text)
	}
	path := filepath.Join(f.TempDir(), "e.toml")
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, path, text)
		file, err := experiment.ReadFile(path, nil)
		if err != nil {
			texttest.Placed(t, err, path, text)
			return
		}
		for _, flag := range file.Flags {
			if !slices.Contains(strings.Fields("preset runs seed seeds every lineage export out"), flag.Name) {
				t.Fatalf("%q is not a flag", flag.Name)
			}
		}
		for _, entry := range slices.Concat(file.Flags, file.Set, file.Vary) {
			if !strings.HasPrefix(entry.Where, path) || !entry.Listed && len(entry.Values) != 1 {
				t.Fatalf("%+v lacks its place or its value", entry)
			}
		}
		if slices.Contains(file.SeedList, 0) {
			t.Fatal("0 is taken for a seed")
		}
	})
}

func FuzzAxis(f *testing.F) {
	for _, text := range []string{"INIT_HARES=1,5:−3:-3", "hare_birth_rate=0:.5:0.125", "spread=1,max(weight,1)", "MAX_ANIMALS=-9223372036854775808:9223372036854775807:9223372036854775807"} {
		f.Add(text)
	}
	preset := testkit.Load(f, "wolf-classic").Preset
	f.Fuzz(func(t *testing.T, text string) {
		name, list, _ := tomlfile.CutAssignment(text)
		axis, err := experiment.NewAxis(preset, "--vary", name, experiment.SplitValues(list))
		if err != nil {
			texttest.Placed(t, err, "--vary", "")
			return
		}
		if n := len(axis.Labels); n == 0 || n > experiment.MaxPoints || n != len(axis.Values) {
			t.Fatalf("%d labels and %d values", n, len(axis.Values))
		}
		if again, err := experiment.NewAxis(preset, "--vary", axis.Name, axis.Labels); err != nil || !slices.Equal(again.Values, axis.Values) {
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
		shard, err := experiment.ParseShard(text, func(name string) string { return task[strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")] })
		if err != nil {
			return
		}
		// A manifest holds the shard as text.
		if again, err := experiment.ParseShard(shard.String(), nil); again != shard || err != nil {
			t.Fatalf("%v comes back as %v, %v", shard, again, err)
		}
		const runs = 1000
		if size := shard.Size(runs); shard.Run(size) < runs || size > 0 && shard.Run(size-1) >= runs {
			t.Fatalf("%v has %d of %d runs", shard, size, runs)
		}
	})
}
