package lab

import (
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	maxWaiting   = 8 << 20 // bytes of finished runs that may wait for an earlier one
	tickInterval = 100 * time.Millisecond
)

// A pipeline does numbered tasks on several goroutines and commits their
// results in order. Whichever worker finishes the task that is due does the
// committing, so that no extra goroutine competes for a core.
type pipeline[R any] struct {
	next, end int64 // the tasks not yet started
	newWorker func() func(ctx context.Context, task int64) (R, error)
	size      func(R) int
	commit    func(R) error
	tick      func() error // called now and then, never during a commit

	mu      sync.Mutex
	room    sync.Cond // signalled when waiting shrinks
	due     int64
	waiting map[int64]R
	bytes   int
}

// run returns when all tasks are committed, or at the first error. It does not
// wait for the tasks that are still running then, but none of them will commit.
func (p *pipeline[R]) run(ctx context.Context, jobs int) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p.room.L = &p.mu
	p.waiting = map[int64]R{}
	var workers sync.WaitGroup
	for range min(int64(jobs), p.end) {
		workers.Go(func() {
			if err := p.work(ctx); err != nil {
				stop(err)
			}
		})
	}
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()

	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if err := p.locked(p.tick); err != nil {
				stop(err)
			}
			continue
		case <-finished:
		case <-ctx.Done():
		}
		return p.locked(func() error {
			p.room.Broadcast()
			return context.Cause(ctx)
		})
	}
}

func (p *pipeline[R]) locked(f func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return f()
}

func (p *pipeline[R]) work(ctx context.Context) (err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("a run failed with an internal error, which is a bug in frob or in its world: %v", bug)
		}
	}()
	do := p.newWorker()
	for {
		task, ok := p.claim(ctx)
		if !ok {
			return nil
		}
		result, err := do(ctx, task)
		if err != nil {
			return err
		}
		if err := p.finish(ctx, task, result); err != nil {
			return err
		}
	}
}

func (p *pipeline[R]) claim(ctx context.Context) (int64, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.bytes > maxWaiting && ctx.Err() == nil {
		p.room.Wait()
	}
	if p.next == p.end || ctx.Err() != nil {
		return 0, false
	}
	p.next++
	return p.next - 1, true
}

func (p *pipeline[R]) finish(ctx context.Context, task int64, result R) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting[task] = result
	p.bytes += p.size(result)
	for ctx.Err() == nil {
		result, ok := p.waiting[p.due]
		if !ok {
			break
		}
		delete(p.waiting, p.due) // if the commit fails, nothing is ever due again
		p.bytes -= p.size(result)
		if err := p.commit(result); err != nil {
			return err
		}
		p.due++
		p.room.Broadcast()
	}
	return nil
}
