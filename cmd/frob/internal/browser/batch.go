package browser

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"frobworld/engine"
	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
)

// A batch goes as it does on a cluster. The page asks one worker for the plan, has each
// worker do shards of it, and gives the shards to one of them to merge.

const (
	mostRuns        = 1000 // index.html states this
	mostSeedText    = 32 * mostRuns
	shardsPerWorker = 3        // so that a worker whose runs end early takes over from the others
	workerMemory    = 64 << 20 // what a worker needs besides its world
)

// A batchRequest says what to run.
type batchRequest struct {
	Source Source `json:"source"`
	Seeds  string `json:"seeds"` // as typed
}

type batchPlanRequest struct {
	batchRequest
	Cores int64 `json:"cores"`
}

// A batchPlan says how to share out a batch.
type batchPlan struct {
	BadSeeds string   `json:"badSeeds"` // what is wrong with the seeds; if anything is, there is no plan
	Runs     int64    `json:"runs"`
	Workers  int64    `json:"workers"`
	Shards   int64    `json:"shards"`
	Notes    []string `json:"notes,omitempty"`
}

func (s *Session) planBatch(request batchPlanRequest) (batchPlan, error) {
	chosen, err := readSeeds(request.Seeds)
	if err != nil {
		return batchPlan{BadSeeds: err.Error()}, nil //nolint:nilerr // the page shows this at the field
	}
	model, err := s.build(request.Source)
	if err != nil {
		return batchPlan{}, err
	}
	if err := run.CheckFits(model); err != nil {
		return batchPlan{}, err
	}
	p := batchPlan{Runs: chosen.Seeds.Count, Shards: 1, Notes: chosen.Warnings}
	wanted := min(max(request.Cores, 1), p.Runs)
	p.Workers = lab.JobsWithin(wanted, run.Memory(), model.Memory+workerMemory)
	if p.Workers > 1 {
		p.Shards = min(p.Workers*shardsPerWorker, p.Runs)
	}
	if p.Workers < wanted {
		const note = "a world may come to need %d MB, so the runs go %d at a time on this device"
		p.Notes = append(p.Notes, fmt.Sprintf(note, model.Memory/1e6, p.Workers))
	}
	listed := chosen.Seeds.List
	if len(listed) == 1 && listed[0] > 1 && listed[0] <= mostRuns {
		p.Notes = append(p.Notes, fmt.Sprintf("one number is one seed; for %d runs, write 1:%[1]d", listed[0]))
	}
	return p, nil
}

func readSeeds(text string) (seeds.File, error) {
	if len(text) > mostSeedText {
		return seeds.File{}, fmt.Errorf("the list is too long for a page, which does at most %d runs; shorten it", mostRuns)
	}
	chosen, err := seeds.Parse(text)
	if err == nil && chosen.Seeds.Count > mostRuns {
		const message = "that is %d runs, and a page does at most %d; use fewer seeds, or the command frob batch"
		err = fmt.Errorf(message, chosen.Seeds.Count, mostRuns)
	}
	return chosen, err
}

// daysBetweenSamples returns a round number for --every. Samples take memory, and time in the merge,
// which has one core. So there are just enough of them for the report's charts.
func daysBetweenSamples(days, runs int64) int64 {
	samples := int64(100)
	if runs > 100 {
		samples = 50
	}
	for power := int64(1); ; power *= 10 {
		for _, every := range []int64{power, 2 * power, 5 * power / 2, 5 * power} {
			if every*samples >= days {
				return every
			}
		}
	}
}

type shardRequest struct {
	batchRequest
	Index int64 `json:"index"`
	Count int64 `json:"count"`
}

// A shardReply has the shard's folder attached, as a zip.
type shardReply struct {
	attachment
	Failures []string `json:"failures,omitempty"` // of rules, in the first few runs that had one
}

// runShard is frob batch --shard --out. It sends a [shardProgress] as "batch.progress".
func (s *Session) runShard(request shardRequest) (reply shardReply, err error) {
	var said []string
	experiment, err := s.prepareShard(request, func(line string) { said = append(said, line) })
	if err != nil {
		return reply, err
	}
	said = nil // the warnings about the preset are shown with its text
	follower := &shardFollower{session: s, days: experiment.Plan.First.Days}
	output := lab.Output{Outcome: follower.finish, Progress: func(int64) {}, Observer: follower}
	if err := experiment.Run(context.Background(), output); err != nil {
		return reply, err
	}
	for _, line := range said {
		if !strings.HasPrefix(line, "note: ") {
			reply.Failures = append(reply.Failures, line)
		}
	}
	reply.Bytes, err = pack(experiment.Dir(), zip.Store)
	return reply, errors.Join(err, os.RemoveAll(experiment.Dir()))
}

func (s *Session) prepareShard(request shardRequest, say func(string)) (*lab.Experiment, error) {
	chosen, err := readSeeds(request.Seeds)
	if err != nil {
		return nil, err
	}
	preset, err := s.load(request.Source)
	if err != nil {
		return nil, err
	}
	laboratory := lab.Lab{Library: s.library, Version: s.version, Say: say}
	return laboratory.Prepare(lab.Request{
		Preset: lab.PresetChoice{Loaded: preset},
		Seeds:  lab.SeedChoice{Fixed: &chosen.Seeds},
		Every:  daysBetweenSamples(preset.Int(engine.Length().Name), chosen.Seeds.Count),
		Out:    batchPath(shardsFolder),
		Shard:  plan.Shard{Index: request.Index, Count: request.Count},
		Jobs:   1,
	})
}

// A shardProgress says how far a shard has come.
type shardProgress struct {
	Done int64   `json:"done"` // runs
	Part float64 `json:"part"` // of the next run, from 0 to 1
}

// A shardFollower tells the page how the runs of a shard are getting on.
type shardFollower struct {
	session *Session
	days    int64 // of a whole run
	done    int64
	pulse   pulse
}

func (f *shardFollower) Due(int64) int64 { return run.Never }

func (f *shardFollower) Observe(r *run.Run) error {
	if f.pulse.isDue() {
		tell(f.session, "batch.progress", shardProgress{Done: f.done, Part: float64(r.Status.Day) / float64(f.days)})
	}
	return nil
}

func (f *shardFollower) finish(int, run.Outcome) { f.done++ }

// A pulse paces the events of long work.
type pulse struct{ last time.Time }

// isDue is called between slices of work, and reports whether it is time for another event. It also yields.
// Nothing interrupts a goroutine in WebAssembly, so the collector would otherwise start, and never finish.
func (p *pulse) isDue() bool {
	runtime.Gosched()
	now := time.Now()
	if now.Sub(p.last) < 100*time.Millisecond {
		return false
	}
	p.last = now
	return true
}
