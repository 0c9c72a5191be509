package pqueue

// A Heap is a binary min-heap of items. The zero Heap is empty and ready to
// use. Do not copy a heap that holds items.
//
// Invariant: no entry is served before its parent, entries[(i-1)/2], and
// entries[i].item.index is i.
type Heap[T any] struct {
	census   census
	entries  []entry[T]
	arrivals uint64
}

// An entry repeats its item's key so that sifting compares within one slice.
type entry[T any] struct {
	key     int64
	arrival uint64 // breaks ties between equal keys
	item    *Item[T]
}

func (e entry[T]) before(other entry[T]) bool {
	return e.key < other.key || e.key == other.key && e.arrival < other.arrival
}

// Len returns the number of items. It is O(1).
func (h *Heap[T]) Len() int { return h.census.items }

// Contains reports whether it is on this heap. It is O(1).
func (h *Heap[T]) Contains(it *Item[T]) bool { return it.queue == &h.census }

// Top returns the first item, or nil if the heap is empty. It is O(1).
func (h *Heap[T]) Top() *Item[T] {
	if len(h.entries) == 0 {
		return nil
	}
	return h.entries[0].item
}

// Insert queues it behind every item whose key is key or less. It returns
// [ErrQueued] if it is on any queue. It is O(log n).
func (h *Heap[T]) Insert(it *Item[T], key int64) error {
	if it.queue != nil {
		return ErrQueued
	}
	it.queue = &h.census
	it.key = key
	h.census.items++
	h.arrivals++
	e := entry[T]{key, h.arrivals, it}
	h.entries = append(h.entries, e)
	h.put(h.rise(len(h.entries)-1, e), e)
	return nil
}

// Pop removes and returns the first item, or nil if the heap is empty.
// It is O(log n).
func (h *Heap[T]) Pop() *Item[T] {
	it := h.Top()
	if it != nil {
		h.remove(it)
	}
	return it
}

// Delete removes it. It returns [ErrNotQueued] if it is not on this heap.
// It is O(log n).
func (h *Heap[T]) Delete(it *Item[T]) error {
	if !h.Contains(it) {
		return ErrNotQueued
	}
	h.remove(it)
	return nil
}

// remove fills the hole that it leaves with the last entry.
func (h *Heap[T]) remove(it *Item[T]) {
	it.queue = nil
	h.census.items--
	n := len(h.entries) - 1
	last := h.entries[n]
	h.entries[n] = entry[T]{}
	h.entries = h.entries[:n]
	if it.index < n {
		h.put(h.sink(h.rise(it.index, last), last), last)
	}
}

// rise moves a hole up until e may stand in it, and returns where that is.
func (h *Heap[T]) rise(hole int, e entry[T]) int {
	for hole > 0 {
		parent := (hole - 1) / 2
		if !e.before(h.entries[parent]) {
			break
		}
		h.put(hole, h.entries[parent])
		hole = parent
	}
	return hole
}

// sink moves a hole down until e may stand in it, and returns where that is.
func (h *Heap[T]) sink(hole int, e entry[T]) int {
	for child := 2*hole + 1; child < len(h.entries); child = 2*hole + 1 {
		if right := child + 1; right < len(h.entries) && h.entries[right].before(h.entries[child]) {
			child = right
		}
		if !h.entries[child].before(e) {
			break
		}
		h.put(hole, h.entries[child])
		hole = child
	}
	return hole
}

func (h *Heap[T]) put(i int, e entry[T]) {
	h.entries[i] = e
	e.item.index = i
}
