package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/lab"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
)

var briefCourse = Source{Name: "mine.toml", Text: "extends = 'course'\n[params]\nMAX_SIMULATION_LENGTH = 500\n"}

// runInShards does what the page does.
func runInShards(t *testing.T, s *Session, request batchRequest, count int64) batchResults {
	t.Helper()
	for index := range count {
		shard, err := s.runShard(shardRequest{batchRequest: request, Index: index, Count: count})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.keepShard(shard.attachment); err != nil {
			t.Fatal(err)
		}
	}
	results, err := s.mergeShards(struct{}{})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestShardsMergeIntoTheFolderOfTheLab(t *testing.T) {
	s, events := newTestSession(t)
	results := runInShards(t, s, batchRequest{Source: briefCourse, Seeds: "9, 4, -2, 7, 1"}, 3)
	fromPage := t.TempDir()
	if err := unpack(results.Bytes, fromPage); err != nil {
		t.Fatal(err)
	}

	direct := t.TempDir()
	listed := seeds.List("", []int64{9, 4, -2, 7, 1}).Seeds
	laboratory := lab.Lab{Library: s.library, Version: s.version, Say: func(string) {}}
	request := lab.Request{Preset: lab.PresetChoice{Name: "mine.toml"}, Seeds: lab.SeedChoice{Fixed: &listed}, Every: 5, Out: direct}
	experiment, err := laboratory.Prepare(request)
	if err != nil {
		t.Fatal(err)
	}
	if err := experiment.Run(context.Background(), lab.Output{Outcome: func(int, run.Outcome) {}, Progress: func(int64) {}}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"manifest.toml", "seeds.txt", "runs.csv", "runs.sum", "series.csv", "series.sum"} {
		got, _ := os.ReadFile(filepath.Join(fromPage, "results", name))
		want, err := os.ReadFile(filepath.Join(direct, name))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs, and the error is %v", name, err)
		}
	}
	if results.Scope != "5 runs of mine.toml" || results.Rows[2].Seed != -2 || results.Answers[1].Label != "Q2" {
		t.Errorf("the scope is %q, the rows %v, and the answers %v", results.Scope, results.Rows, results.Answers)
	}
	if len(*events) == 0 || !strings.HasPrefix((*events)[0], "batch.progress ") {
		t.Errorf("the events are %q", *events)
	}

	report, err := s.writeReport(reportRequest{attachment: results.attachment, Author: "李"})
	if err != nil || !bytes.HasPrefix(report.Bytes, []byte("%PDF")) || len(report.Warnings) != 1 {
		t.Errorf("the report's error is %v, and its warnings are %q", err, report.Warnings)
	}
}

func TestAShardThatIsCutShortIsNotMerged(t *testing.T) {
	s, _ := newTestSession(t)
	shard, err := s.runShard(shardRequest{batchRequest: batchRequest{Source: briefCourse, Seeds: "1:2"}, Count: 1})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.keepShard(shard.attachment); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(batchPath("shards/shard-0-of-1/series.csv"), 2000); err != nil {
		t.Fatal(err)
	}
	if _, err := s.mergeShards(struct{}{}); err == nil {
		t.Error("it was merged")
	}
}

func TestResultsThatLackAnAnswerSayWhy(t *testing.T) {
	for rules, want := range map[string]string{
		"extends = 'v1.0'": "try more seeds, or the preset course.",
		"extends = 'grass-only'\n[params]\nMAX_SIMULATION_LENGTH = 20":       "Q1 and Q2 do not apply",
		"extends = 'course'\n[rules]\nmeal = 'other_mass + 1 / (day - day)'": "Every run ended with an error",
	} {
		s, _ := newTestSession(t)
		results := runInShards(t, s, batchRequest{Source: Source{Name: "mine.toml", Text: rules}, Seeds: "1:2"}, 1)
		text, err := json.Marshal(results)
		if err != nil || !strings.Contains(string(text), want) || results.Spread != nil {
			t.Errorf("for %q the answers are %v, and the error is %v", rules, results.Answers, err)
		}
	}
}

func TestAPlanFitsTheSeedsAndTheCores(t *testing.T) {
	s, _ := newTestSession(t)
	for _, c := range []struct {
		seeds                  string
		cores, workers, shards int64
		says                   string
	}{
		{"1:1000", 2, 2, 6, ""},
		{"1:25", 0, 1, 1, ""},
		{"4 4", 8, 2, 2, "1 repeated seed"},
		{"25", 8, 1, 1, "for 25 runs, write 1:25"},
		{"1:1001", 2, 0, 0, "at most 1000"},
		{strings.Repeat("1 ", mostSeedText), 2, 0, 0, "too long"},
	} {
		p, err := s.planBatch(batchPlanRequest{batchRequest{briefCourse, c.seeds}, c.cores})
		said := p.BadSeeds + strings.Join(p.Notes, "\n")
		if err != nil || p.Workers != c.workers || p.Shards != c.shards || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("for %.20q the plan is %+v, and the error is %v", c.seeds, p, err)
		}
	}
}

func TestALargeBatchIsSampledLessOften(t *testing.T) {
	got := []int64{daysBetweenSamples(1, 1), daysBetweenSamples(25000, 100), daysBetweenSamples(25000, 1000), daysBetweenSamples(1e9, 1)}
	if !slices.Equal(got, []int64{1, 250, 500, 1e7}) {
		t.Errorf("the days between samples are %v", got)
	}
}
