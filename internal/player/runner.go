package player

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"frobworld/engine"
)

// A Runner plays on a goroutine of its own. None of its methods waits for that
// goroutine, so the window answers at once however heavy the world is.
type Runner struct {
	wake chan struct{}
	done chan struct{}
	err  error // set before done is closed

	mu       sync.Mutex
	commands []func(*Player)
	request  Request
	fresh    *Frame         // made, but not yet taken
	shown    *Frame         // taken last
	spare    []engine.Thing // of the frame before that
}

// Start plays until ctx is cancelled or the player is done.
func Start(ctx context.Context, options Options) *Runner {
	r := &Runner{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go func() {
		defer close(r.done)
		defer func() {
			if bug := recover(); bug != nil {
				r.err = fmt.Errorf("the run failed with an internal error, which is a bug in frob or in its world: %v", bug)
			}
		}()
		p := New(options)
		r.err = r.play(ctx, p)
		r.err = errors.Join(r.err, p.Close())
	}()
	return r
}

// Done reports whether the playing has stopped.
func (r *Runner) Done() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// Wait returns once the playing has stopped, and the run is saved if it has a file.
func (r *Runner) Wait() error {
	<-r.done
	return r.err
}

// Do has the player carry out a command, soon and in order.
func (r *Runner) Do(command func(*Player)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.commands = append(r.commands, command)
	r.wakeUp()
}

// Frame returns the newest frame, or nil before the first, and asks for the
// next. A frame is good until the next call.
func (r *Runner) Frame(request Request) *Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.fresh != nil || r.request != request {
		r.wakeUp()
	}
	r.request = request
	if r.fresh != nil {
		if r.shown != nil {
			r.spare = r.shown.Things
		}
		r.shown = r.fresh
		r.fresh = nil
	}
	return r.shown
}

func (r *Runner) wakeUp() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Runner) play(ctx context.Context, p *Player) error {
	idle := time.NewTicker(8 * time.Millisecond)
	defer idle.Stop()
	var lastRequest Request // of the last frame
	var lastVersion int64
	var restUntil time.Time
	for ctx.Err() == nil {
		r.mu.Lock()
		commands := r.commands
		r.commands = nil
		request := r.request
		taken := r.fresh == nil
		spare := r.spare
		r.mu.Unlock()

		for _, command := range commands {
			p.Do(command)
		}
		now := time.Now()
		busy := p.Work(now)
		if done, err := p.Done(); done {
			return err
		}
		// A frame may take at most half the time, or a huge world would hardly run.
		outdated := lastVersion != p.version || lastRequest != request
		if taken && outdated && (!busy || now.After(restUntil)) {
			begun := time.Now()
			frame := p.Frame(request, spare)
			restUntil = time.Now().Add(time.Since(begun))
			lastRequest = request
			lastVersion = p.version
			r.mu.Lock()
			r.fresh = frame
			r.spare = nil
			r.mu.Unlock()
		}
		if !busy {
			select {
			case <-r.wake:
			case <-idle.C:
			}
		}
	}
	return nil
}
