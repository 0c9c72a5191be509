package browser

import (
	"archive/zip"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/words"
)

// keepShard takes the zip of a shard, to be merged.
func (s *Session) keepShard(shard attachment) (struct{}, error) {
	return struct{}{}, unpack(shard.Bytes, batchPath(shardsFolder))
}

// batchResults have the merged folder attached, as a zip.
type batchResults struct {
	attachment
	Scope    string         `json:"scope"` // such as "25 runs of course"
	Failed   int64          `json:"failed"`
	Answers  []batchAnswer  `json:"answers"`
	Survival *survivalChart `json:"survival,omitempty"`
	Spread   *spreadChart   `json:"spread,omitempty"`
	Measures []string       `json:"measures,omitempty"` // the titles of the values in a row
	Rows     []batchRow     `json:"rows"`
	CSV      string         `json:"csv"`
}

// A batchAnswer is a line of the command's summary, with the lines that are indented below it.
type batchAnswer struct {
	Label    string   `json:"label"`    // such as Q1; may be empty
	Question string   `json:"question"` // what the label asks in this world; may be empty
	Text     string   `json:"text"`
	Notes    []string `json:"notes,omitempty"`
}

// A batchRow is a run, in the few columns that a student needs.
type batchRow struct {
	Seed     int64    `json:"seed,string"`
	Fate     string   `json:"fate"`
	Survived bool     `json:"survived"`
	Days     int64    `json:"days"`
	Values   []string `json:"values,omitempty"` // empty unless it survived
}

// A survivalChart shows the share of the populations that are alive, from each day on which that changes.
type survivalChart struct {
	Days    []int64   `json:"days"`
	Shares  []float64 `json:"shares"`
	LastDay int64     `json:"lastDay"`
}

// A spreadChart shows the chief measure of Q2 in each survivor.
type spreadChart struct {
	Title  string    `json:"title"`
	Values []float64 `json:"values"`
	Mean   float64   `json:"mean"`
	Labels [3]string `json:"labels"` // the least, the mean and the greatest, as the summary would write them
}

// mergeShards is frob merge, for the shards that have been kept.
func (s *Session) mergeShards(struct{}) (results batchResults, err error) {
	shards, err := folder.FreshShards(s.library, batchPath(shardsFolder), func(string) {})
	if err != nil {
		return results, err
	}
	merged := batchPath(resultsFolder)
	answers := summary.New(shards[0].Plan)
	var runs []folder.Run
	err = shards.Merge(context.Background(), merged, func(r folder.Run) {
		answers.Add(r.Point, r.Outcome)
		runs = append(runs, r)
	})
	if err != nil {
		return results, err
	}
	results = describeBatch(shards[0], answers.Points[0], runs)
	rows, err := os.ReadFile(filepath.Join(merged, "runs.csv"))
	if err != nil {
		return results, err
	}
	results.CSV = string(rows)
	results.Bytes, err = pack(merged, zip.Deflate)
	return results, err
}

func describeBatch(stored *folder.Folder, tally *summary.Tally, runs []folder.Run) batchResults {
	model := stored.Plan.First
	results := batchResults{
		Scope:   words.Count(int64(len(runs)), "run") + " of " + stored.Manifest.PresetName,
		Failed:  tally.Failed,
		Answers: answersOf(model, tally),
		Rows:    batchRowsOf(model, runs),
	}
	for _, name := range model.Headline {
		results.Measures = append(results.Measures, titleOfMeasure(model.Metrics[model.Metric(name)]))
	}
	if tally.Runs > 0 && model.Futile == "" {
		results.Survival = survivalChartOf(runs)
	}
	if len(tally.Headline) > 0 && tally.Headline[0].N > 1 {
		results.Spread = spreadChartOf(results.Measures[0], tally.Headline[0].Mean, valuesOf(model, runs, 0))
	}
	return results
}

// answersOf sets out the command's summary. Only its advice differs, which names no flags.
func answersOf(model *engine.Model, tally *summary.Tally) (answers []batchAnswer) {
	for line := range strings.Lines(tally.Summary(false)) {
		text := strings.TrimSpace(line)
		if strings.HasPrefix(line, " ") {
			last := &answers[len(answers)-1]
			last.Notes = append(last.Notes, text)
			continue
		}
		answer := batchAnswer{Text: text}
		label, rest, _ := strings.Cut(text, ": ")
		if !strings.Contains(label, " ") {
			answer = batchAnswer{Label: label, Question: meaningOfLabel(model, label), Text: rest}
		}
		advice := tally.AdviceToTry(remedyFor(model))
		if answer.Label == "Q2" && advice != "" {
			answer.Notes = append(answer.Notes, advice)
		}
		answers = append(answers, answer)
	}
	return answers
}

func meaningOfLabel(model *engine.Model, label string) string {
	for _, term := range model.Terms {
		if term.Word == label {
			return term.Meaning
		}
	}
	return ""
}

func remedyFor(model *engine.Model) string {
	if model.Suggested == "" {
		return "more seeds or other rules"
	}
	return "more seeds, or the preset " + model.Suggested
}

func titleOfMeasure(metric engine.Metric) string {
	if metric.Unit == "" {
		return metric.Label
	}
	return fmt.Sprintf("%s (%s)", metric.Label, metric.Unit)
}

func batchRowsOf(model *engine.Model, runs []folder.Run) (rows []batchRow) {
	for _, r := range runs {
		rows = append(rows, batchRow{Seed: r.Seed, Fate: summary.EndingOf(r.Outcome).Fate(model), Survived: r.Survived, Days: r.Days})
	}
	for measure := range model.Headline {
		write := writerFor(valuesOf(model, runs, measure))
		for i, r := range runs {
			text := ""
			if hasValue(model, r, measure) {
				text = write(r.Headline(model)[measure])
			}
			rows[i].Values = append(rows[i].Values, text)
		}
	}
	return rows
}

func hasValue(model *engine.Model, r folder.Run, measure int) bool {
	return r.Survived && !math.IsNaN(r.Headline(model)[measure])
}

// valuesOf returns one of the measures of Q2, in each run that has it.
func valuesOf(model *engine.Model, runs []folder.Run, measure int) (values []float64) {
	for _, r := range runs {
		if hasValue(model, r, measure) {
			values = append(values, r.Headline(model)[measure])
		}
	}
	return values
}

// writerFor gives all the values of a measure decimals, unless they are all whole.
func writerFor(values []float64) func(float64) string {
	if slices.ContainsFunc(values, func(x float64) bool { return x != math.Round(x) }) {
		return stats.Figure
	}
	return stats.Amount
}

func survivalChartOf(runs []folder.Run) *survivalChart {
	chart := &survivalChart{}
	var lifetimes []stats.Lifetime
	for _, r := range runs {
		if r.End != engine.EndError {
			lifetimes = append(lifetimes, summary.LifetimeOf(r.Outcome))
			chart.LastDay = max(chart.LastDay, r.Days)
		}
	}
	for _, step := range stats.KaplanMeier(lifetimes) {
		chart.Days = append(chart.Days, step.Day)
		chart.Shares = append(chart.Shares, step.Share)
	}
	return chart
}

func spreadChartOf(title string, mean float64, values []float64) *spreadChart {
	write := writerFor(values)
	labels := [3]string{write(slices.Min(values)), stats.Figure(mean), write(slices.Max(values))}
	return &spreadChart{Title: title, Values: values, Mean: mean, Labels: labels}
}
