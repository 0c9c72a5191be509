package frobworld_test

import (
	"container/heap"

	"frobworld/pqueue"
)

// An agenda is the reference model's queue of turns.
type agenda interface {
	add(t *thing, day int)
	cancel(t *thing)
	next(today int) *thing // nil once the day's turns are done
}

// An intrusiveHeap is an agenda on pqueue.Heap.
type intrusiveHeap struct{ pqueue.Heap[*thing] }

func (h *intrusiveHeap) add(t *thing, day int) {
	t.item = &pqueue.Item[*thing]{Value: t}
	_ = h.Insert(t.item, int64(day))
}

func (h *intrusiveHeap) cancel(t *thing) { _ = h.Delete(t.item) }

func (h *intrusiveHeap) next(today int) *thing {
	if it := h.Top(); it == nil || it.Key() > int64(today) {
		return nil
	}
	return h.Pop().Value
}

// A textbookHeap is an agenda on container/heap.
type textbookHeap struct {
	things []*thing
	added  int
}

func (h *textbookHeap) Len() int { return len(h.things) }

func (h *textbookHeap) Less(i, j int) bool {
	a, b := h.things[i], h.things[j]
	return a.day < b.day || a.day == b.day && a.order < b.order
}

func (h *textbookHeap) Swap(i, j int) {
	h.things[i], h.things[j] = h.things[j], h.things[i]
	h.things[i].index = i
	h.things[j].index = j
}

func (h *textbookHeap) Push(x any) { h.things = append(h.things, x.(*thing)) }

func (h *textbookHeap) Pop() any {
	last := h.things[len(h.things)-1]
	h.things = h.things[:len(h.things)-1]
	last.index = -1
	return last
}

func (h *textbookHeap) add(t *thing, day int) {
	h.added++
	t.day = day
	t.order = h.added
	t.index = len(h.things)
	heap.Push(h, t)
}

func (h *textbookHeap) cancel(t *thing) {
	if t.index >= 0 {
		heap.Remove(h, t.index)
	}
}

func (h *textbookHeap) next(today int) *thing {
	if len(h.things) == 0 || h.things[0].day > today {
		return nil
	}
	return heap.Pop(h).(*thing)
}
