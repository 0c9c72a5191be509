package lab

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func counting(end int64, size int, do func(task int64), commit func(int64) error) *pipeline[int64] {
	return &pipeline[int64]{
		end: end, size: func(int64) int { return size }, commit: commit, tick: func() error { return nil },
		newWorker: func() func(context.Context, int64) (int64, error) {
			return func(_ context.Context, task int64) (int64, error) {
				do(task)
				return task, nil
			}
		},
	}
}

func TestASlowTaskBoundsWhatWaitsBehindIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started, committed atomic.Int64
		release := make(chan struct{})
		p := counting(1000, maxWaiting/10, func(task int64) {
			if started.Add(1); task == 0 {
				<-release
			}
		}, func(task int64) error {
			if task != committed.Add(1)-1 {
				return errors.New("out of order")
			}
			return nil
		})
		done := make(chan error)
		go func() { done <- p.run(t.Context(), 4) }()
		if synctest.Wait(); started.Load() > 15 || committed.Load() > 0 {
			t.Errorf("%d started and %d committed behind a stuck task", started.Load(), committed.Load())
		}
		close(release)
		if err := <-done; err != nil || committed.Load() != 1000 {
			t.Errorf("%d committed, %v", committed.Load(), err)
		}
	})
}

func TestNothingCommitsAfterAFailure(t *testing.T) {
	full, last := errors.New("disk full"), int64(0)
	err := counting(1e9, 1, func(int64) { runtime.Gosched() }, func(task int64) error {
		if last = task; task == 50 {
			return full
		}
		return nil
	}).run(t.Context(), 4)
	if !errors.Is(err, full) || last != 50 {
		t.Errorf("it stopped after task %d with %v", last, err)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	err := counting(9, 1, func(int64) { panic("oops") }, nil).run(t.Context(), 2)
	if err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
}
