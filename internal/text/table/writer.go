package table

import "io"

// A Writer gathers lines into larger writes. Unlike a bufio.Writer it never
// splits a line, so whenever the program stops, the output holds whole rows.
type Writer struct {
	out     io.Writer
	pending []byte
	err     error
}

// NewWriter returns a writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write queues whole lines. Once a write has failed, all later ones do.
func (w *Writer) Write(lines []byte) error {
	w.pending = append(w.pending, lines...)
	if len(w.pending) >= 32<<10 {
		return w.Flush()
	}
	return w.err
}

// Flush writes what is queued.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.pending) > 0 {
		_, w.err = w.out.Write(w.pending)
	}
	w.pending = w.pending[:0]
	return w.err
}
