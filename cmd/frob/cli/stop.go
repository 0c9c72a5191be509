package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

var errInterrupted = errors.New("interrupted")

// interruptible returns a context that is cancelled by Ctrl-C, by SIGTERM, or by
// the SIGHUP of a dropped session. From the first call on, those no longer end the
// process, so that it can save and leave its files whole.
var interruptible = sync.OnceValue(func() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		<-signals
		cancel(errInterrupted)
		// Programs such as timeout send a signal twice. A later Ctrl-C is a person's, and ends the process at once.
		time.Sleep(time.Second)
		signal.Reset(os.Interrupt)
	}()
	return ctx
})
