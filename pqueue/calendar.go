package pqueue

import (
	"bytes"
	"iter"
	"math/bits"
)

// A Calendar is a queue whose keys are days, from today to some span ahead.
// It keeps one list for each day on a wheel that turns as today moves forward.
// Make one with [NewCalendar].
//
// Invariant: the items due on day d form a ring, in order of insertion, through
// the sentinel days[d&mask], and used[d&mask] is 1 if that ring holds any.
type Calendar[T any] struct {
	census census
	today  int64
	due    *Item[T] // the sentinel of today
	span   uint64
	mask   int64
	days   []Item[T]
	used   []byte // set by Insert, cleared when a search finds the day empty
}

// NewCalendar returns an empty calendar, at day 0, that takes items due up to
// span days ahead. Its memory is O(span). A negative span counts as 0.
func NewCalendar[T any](span int) *Calendar[T] {
	c := &Calendar[T]{span: uint64(max(span, 0))}
	c.makeWheel()
	return c
}

// makeWheel makes an empty wheel with more days than the span.
func (c *Calendar[T]) makeWheel() {
	size := 1 << bits.Len64(c.span)
	c.mask = int64(size - 1)
	c.days = make([]Item[T], size)
	c.used = make([]byte, size)
	for i := range c.days {
		head := &c.days[i]
		head.next, head.prev = head, head
	}
	c.turnTo(c.today)
}

// Grow makes the span at least the given one, and keeps the items in their order.
// It is O(span) when the span passes a power of two, and otherwise O(1).
func (c *Calendar[T]) Grow(span int) {
	if span > int(c.span) {
		c.growTo(uint64(span))
	}
}

func (c *Calendar[T]) growTo(span uint64) {
	c.span = span
	if span <= uint64(c.mask) {
		return
	}
	old := c.days
	c.makeWheel()
	for i := range old {
		first, last := old[i].next, old[i].prev
		if first == &old[i] {
			continue
		}
		// A day's ring moves as a whole, from its old sentinel to its new one.
		slot := first.key & c.mask
		head := &c.days[slot]
		head.next, first.prev = first, head
		head.prev, last.next = last, head
		c.used[slot] = 1
	}
}

func (c *Calendar[T]) turnTo(day int64) {
	c.today = day
	c.due = &c.days[day&c.mask]
}

// Len returns the number of items. It is O(1).
func (c *Calendar[T]) Len() int { return c.census.items }

// Today returns the earliest day on which an item may be inserted.
func (c *Calendar[T]) Today() int64 { return c.today }

// Contains reports whether it is on this calendar. It is O(1).
func (c *Calendar[T]) Contains(it *Item[T]) bool { return it.queue == &c.census }

// Insert queues it last on the given day. It returns [ErrQueued] if it is on
// any queue, and [ErrOutOfSpan] if the day is out of reach. It is O(1).
func (c *Calendar[T]) Insert(it *Item[T], day int64) error {
	if it.queue != nil {
		return ErrQueued
	}
	if uint64(day-c.today) > c.span {
		return ErrOutOfSpan
	}
	slot := day & c.mask
	head := &c.days[slot]
	last := head.prev
	last.next = it
	head.prev = it
	it.queue = &c.census
	it.key = day
	it.next = head
	it.prev = last
	c.used[slot] = 1
	c.census.items++
	return nil
}

// Delete removes it. It returns [ErrNotQueued] if it is not on this calendar.
// It is O(1).
func (c *Calendar[T]) Delete(it *Item[T]) error {
	if it.queue != &c.census {
		return ErrNotQueued
	}
	it.prev.next = it.next
	it.next.prev = it.prev
	it.queue = nil
	c.census.items--
	return nil
}

// PopToday removes and returns the first item due today, or nil if there is
// none. It is O(1).
func (c *Calendar[T]) PopToday() *Item[T] {
	head := c.due
	it := head.next
	if it == head {
		return nil
	}
	second := it.next
	second.prev = head
	head.next = second
	it.queue = nil
	c.census.items--
	return it
}

// TopToday returns the first item due today, or nil if there is none. It is O(1).
func (c *Calendar[T]) TopToday() *Item[T] {
	if it := c.due.next; it != c.due {
		return it
	}
	return nil
}

// PostponeTop makes the first item due today the last on the day that is so many days
// later, as PopToday and Insert would, but for less. It reports false, and changes
// nothing, if no item is due today or that day is out of reach. It is O(1).
func (c *Calendar[T]) PostponeTop(days int64) bool {
	due := c.due
	it := due.next
	if it == due || uint64(days) > c.span {
		return false
	}
	it.key += days
	slot := it.key & c.mask
	head := &c.days[slot]
	c.used[slot] = 1
	// In this order the stores need two checks for the garbage collector, and in others four.
	it.next.prev, due.next = due, it.next
	head.prev.next, head.prev, it.prev, it.next = it, it, head.prev, head
	return true
}

// Top returns the first item, or nil if the calendar is empty. It scans one
// byte for each idle day before that item.
func (c *Calendar[T]) Top() *Item[T] {
	if c.census.items == 0 {
		return nil
	}
	for slot := int(c.today & c.mask); ; slot = c.nextUsed(slot) {
		if head := &c.days[slot]; head.next != head {
			return head.next
		}
		c.used[slot] = 0
	}
}

// nextUsed returns the first marked slot after the given one, round the wheel.
func (c *Calendar[T]) nextUsed(slot int) int {
	if next := (slot + 1) & int(c.mask); c.used[next] == 1 {
		return next // the usual case in a busy calendar
	}
	if ahead := bytes.IndexByte(c.used[slot+1:], 1); ahead >= 0 {
		return slot + 1 + ahead
	}
	return bytes.IndexByte(c.used, 1)
}

// Pop removes and returns the first item, and makes its day today. It returns
// nil if the calendar is empty. It costs what Top does.
func (c *Calendar[T]) Pop() *Item[T] {
	if first := c.Top(); first != nil {
		c.turnTo(first.key)
	}
	return c.PopToday()
}

// Skip moves today forward to limit, or to the first item's day if that comes
// sooner. It costs what Top does.
func (c *Calendar[T]) Skip(limit int64) {
	if first := c.Top(); first != nil {
		limit = min(limit, first.key)
	}
	c.turnTo(max(c.today, limit))
}

// Reset removes every item and makes the given day today. It is O(n).
func (c *Calendar[T]) Reset(today int64) {
	for c.Len() > 0 {
		c.Pop()
	}
	c.turnTo(today)
}

// All yields the items in the order in which Pop would return them. The
// calendar must not change meanwhile.
func (c *Calendar[T]) All() iter.Seq[*Item[T]] {
	return func(yield func(*Item[T]) bool) {
		left := c.Len()
		for slot := int(c.today & c.mask); left > 0; slot = c.nextUsed(slot) {
			head := &c.days[slot]
			for it := head.next; it != head; it = it.next {
				if !yield(it) {
					return
				}
				left--
				if left == 0 {
					return
				}
			}
		}
	}
}
