// Package pqueue has two intrusive priority queues with integer keys.
//
// Intrusive means that the queue's bookkeeping lives in the [Item] beside your
// value. An item knows which queue it is on and where, so deleting it needs no
// search, and moving it from queue to queue allocates nothing.
//
//   - For any keys, use a [Heap]. Insert, Pop and Delete are O(log n).
//   - For whole days that lie a bounded span ahead, use a [Calendar]. Insert,
//     PopToday, PostponeTop and Delete are O(1).
//
// Both serve the smallest key first, and equal keys first in, first out.
// Neither is safe for concurrent use.
package pqueue

import "errors"

// A refused operation returns one of these and changes nothing.
var (
	ErrQueued    = errors.New("pqueue: the item is already on a queue")
	ErrNotQueued = errors.New("pqueue: the item is not on this queue")
	ErrOutOfSpan = errors.New("pqueue: the day is before today or beyond the calendar's span")
)

// An Item is a value that can stand on one queue at a time. The zero Item is
// on no queue. Do not copy an item while it is queued.
type Item[T any] struct {
	next, prev *Item[T] // neighbours on a Calendar
	queue      *census  // identifies the queue that holds the item, if any
	key        int64
	index      int // position in a Heap

	Value T
}

// Key returns the key under which the item was last inserted.
func (it *Item[T]) Key() int64 { return it.key }

// Queued reports whether the item is on a queue.
func (it *Item[T]) Queued() bool { return it.queue != nil }

// A census counts a queue's items. Its address is the queue's identity, which
// lets one Item type serve both kinds of queue.
type census struct{ items int }
