package plan_test

import (
	"strings"
	"testing"

	"frobworld/internal/lab/plan"
	"frobworld/internal/testkit"
)

func TestAxes(t *testing.T) {
	preset := testkit.Load(t, "v1.0").Preset
	for vary, want := range map[string]string{
		"init_frobs=1, +5:15:5,20:21":          "1|5|10|15|20|21",
		"INIT_FROBS=0:10:4":                    "0|4|8|10",
		"GRASS_MASS_TAX_MILLS=-100:-200:-50":   "-100|-150|-200",
		"move_weight=max(pref,1),pref>9 ? 2:1": "max(pref,1)|pref>9 ? 2:1",
		"species.a.genome=[1,2],[3,4]":         "[1,2]|[3,4]",
		"INIT_FROBS=9:1:2":                     "write 9:1:-2",
		"INIT_FROBS=1:9:0":                     "step of 1:9:0 is 0",
		"INIT_FROBS=1,,2":                      "a value is missing",
		"INIT_FROBS=1,01":                      "each only once",
		"INIT_FROBS=0:9223372036854775807":     "limit of 10000 points",
		"INIT_FORBS=1":                         "did you mean INIT_FROBS?",
	} {
		name, list, _ := strings.Cut(vary, "=")
		axis, err := plan.Entry{Name: name, Values: []string{list}, Where: "here"}.Axis(preset)
		if err == nil && strings.Join(axis.Labels, "|") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %s", vary, axis.Labels, err, want)
		}
	}
}

func TestARangeOfDecimalsLandsOnItsEnd(t *testing.T) {
	axis, err := plan.Entry{Name: "WOLF_BIRTH_RATE", Values: []string{"0.1:0.7:0.2"}}.Axis(testkit.Load(t, "wolf-island").Preset)
	if got := strings.Join(axis.Labels, " "); err != nil || got != "0.1 0.3 0.5 0.7" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestShardsOfAJobArray(t *testing.T) {
	for task, want := range map[string]string{ // id, min, max, count, step
		"0 0 2 3 1": "0/3", "3 1 3 3 1": "2/3", "8 5 11 3 3": "1/3", "8 5 11 3 1": "1/3", "11 5 12 3 3": "2/3", "7 7 7 1 1": "0/1",
		"2 1 7 3 1": "not evenly spaced", "1 1 4 3 1": "not evenly spaced", "x 1 1 1 1": "sbatch --array",
	} {
		env := map[string]string{}
		for i, name := range []string{"ID", "MIN", "MAX", "COUNT", "STEP"} {
			env["SLURM_ARRAY_TASK_"+name] = strings.Fields(task)[i]
		}
		shard, err := parseShard("slurm", func(name string) string { return env[name] })
		if err == nil && shard.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", task, shard, err, want)
		}
	}
}

// parseShard reads I/N, or "slurm" for a task of an array that is submitted for the first time.
func parseShard(text string, getenv func(string) string) (plan.Shard, error) {
	if text != "slurm" {
		return plan.ParseShard(text)
	}
	task, err := plan.SlurmTask(getenv)
	if err != nil {
		return plan.Shard{}, err
	}
	array, err := task.Array()
	if err != nil {
		return plan.Shard{}, err
	}
	return array.Shard(task.ID)
}
