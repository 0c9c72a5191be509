package pqueue

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// queue is what Heap and Calendar have in common.
type queue interface {
	Len() int
	Top() *Item[int]
	Pop() *Item[int]
	Insert(*Item[int], int64) error
	Delete(*Item[int]) error
	Contains(*Item[int]) bool
}

func checkHeap(t *rapid.T, h *Heap[int]) {
	for i, e := range h.entries {
		if e.item.index != i || e.item.key != e.key || !h.Contains(e.item) {
			t.Fatalf("entry %d does not match its item", i)
		}
		if i > 0 && e.before(h.entries[(i-1)/2]) {
			t.Fatalf("entry %d comes before its parent", i)
		}
	}
}

func checkCalendar(t *rapid.T, c *Calendar[int]) {
	for slot := range c.days {
		head := &c.days[slot]
		for it := head.next; it != head; it = it.next {
			if it.next.prev != it || it.prev.next != it || it.key&c.mask != int64(slot) || c.used[slot] != 1 {
				t.Fatalf("the ring of slot %d is broken at item %d", slot, it.Value)
			}
		}
	}
}

// Both queues are held to a sorted slice, and so to each other.
func TestQueuesServeTheSameOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		span := rapid.IntRange(0, 70).Draw(t, "span")
		heap := new(Heap[int])
		calendar := NewCalendar[int](span)
		calendar.Reset(rapid.Int64Range(-100, 100).Draw(t, "today"))
		queues := [2]queue{heap, calendar}
		var want [][2]*Item[int] // twin items, one for each queue
		byDay := func(a, b [2]*Item[int]) int { return int(a[0].Key() - b[0].Key()) }
		serial := 0
		insert := func(t *rapid.T) {
			day := calendar.Today() + rapid.Int64Range(0, int64(span)).Draw(t, "delay")
			serial++
			twins := [2]*Item[int]{{Value: serial}, {Value: serial}}
			for i, q := range queues {
				if err := q.Insert(twins[i], day); err != nil {
					t.Fatal(err)
				}
			}
			want = append(want, twins)
			slices.SortStableFunc(want, byDay)
		}
		first := func(i int) *Item[int] {
			if len(want) == 0 {
				return nil
			}
			return want[0][i]
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert": insert,
			"burst": func(t *rapid.T) {
				for range 5 {
					insert(t)
				}
			},
			"pop": func(t *rapid.T) {
				for i, q := range queues {
					if got := q.Pop(); got != first(i) || got != nil && got.Queued() {
						t.Fatalf("%T popped %v, want %v", q, got, first(i))
					}
				}
				want = want[min(1, len(want)):]
			},
			"delete": func(t *rapid.T) {
				if len(want) == 0 {
					t.Skip()
				}
				n := rapid.IntRange(0, len(want)-1).Draw(t, "victim")
				for i, q := range queues {
					if err := q.Delete(want[n][i]); err != nil {
						t.Fatal(err)
					}
				}
				want = slices.Delete(want, n, n+1)
			},
			"grow": func(t *rapid.T) {
				wanted := rapid.IntRange(-5, 600).Draw(t, "span")
				calendar.Grow(wanted)
				span = max(span, wanted)
			},
			"postpone": func(t *rapid.T) {
				days := rapid.Int64Range(-1, int64(span)+1).Draw(t, "days")
				possible := days >= 0 && days <= int64(span) && calendar.TopToday() != nil
				if calendar.PostponeTop(days) != possible {
					t.Fatalf("PostponeTop is wrong about %d days in a span of %d", days, span)
				}
				if !possible {
					return
				}
				twins := want[0]
				if err := errors.Join(heap.Delete(twins[0]), heap.Insert(twins[0], calendar.Today()+days)); err != nil {
					t.Fatal(err)
				}
				want = append(want[1:], twins)
				slices.SortStableFunc(want, byDay)
			},
			"skip": func(t *rapid.T) {
				limit := calendar.Today() + rapid.Int64Range(-5, 200).Draw(t, "days")
				day := max(limit, calendar.Today())
				if len(want) > 0 {
					day = min(day, want[0][0].Key())
				}
				calendar.Skip(limit)
				if calendar.Today() != day {
					t.Fatalf("skipped to day %d, want %d", calendar.Today(), day)
				}
			},
			"": func(t *rapid.T) {
				checkHeap(t, heap)
				checkCalendar(t, calendar)
				due := first(1)
				if due != nil && due.Key() > calendar.Today() {
					due = nil
				}
				if calendar.TopToday() != due {
					t.Fatalf("TopToday is %v, want %v", calendar.TopToday(), due)
				}
				listed := slices.Collect(calendar.All())
				if !slices.EqualFunc(listed, want, func(a *Item[int], b [2]*Item[int]) bool { return a == b[1] }) {
					t.Fatal("All is out of order")
				}
				for i, q := range queues {
					if q.Len() != len(want) || q.Top() != first(i) {
						t.Fatalf("%T has %d items and top %v, want %d and %v", q, q.Len(), q.Top(), len(want), first(i))
					}
				}
			},
		})
	})
}

func TestAnItemStandsOnOneQueueAtATime(t *testing.T) {
	queues := []queue{new(Heap[int]), new(Heap[int]), NewCalendar[int](9), NewCalendar[int](9)}
	it := new(Item[int])
	for _, home := range queues {
		if err := home.Insert(it, 3); err != nil {
			t.Fatal(err)
		}
		for _, q := range queues {
			if err := q.Insert(it, 5); !errors.Is(err, ErrQueued) {
				t.Errorf("second insert: %v", err)
			}
			if q != home && (!errors.Is(q.Delete(it), ErrNotQueued) || q.Contains(it) || q.Len() != 0) {
				t.Errorf("%T took an item of %T for its own", q, home)
			}
		}
		if home.Top() != it || it.Key() != 3 || home.Len() != 1 {
			t.Error("a refused operation changed the queue")
		}
		first := home.Delete(it)
		second := home.Delete(it)
		if first != nil || !errors.Is(second, ErrNotQueued) {
			t.Errorf("deleting twice gave %v, then %v", first, second)
		}
	}
}

func TestCalendarRefusesDaysOutOfSpan(t *testing.T) {
	c := NewCalendar[int](10)
	c.Skip(100)
	for _, day := range []int64{99, 111, math.MinInt64, math.MaxInt64} {
		if it := new(Item[int]); !errors.Is(c.Insert(it, day), ErrOutOfSpan) || it.Queued() || c.Len() != 0 {
			t.Errorf("day %d was not refused cleanly", day)
		}
	}
}

func TestResetReleasesItems(t *testing.T) {
	c := NewCalendar[int](10)
	it := new(Item[int])
	if err := c.Insert(it, 7); err != nil {
		t.Fatal(err)
	}
	c.Reset(2)
	if it.Queued() || c.Top() != nil || c.Today() != 2 {
		t.Error("Reset left something behind")
	}
}

// BenchmarkHold pops an item and puts it back later, as a simulation does.
func BenchmarkHold(b *testing.B) {
	for _, size := range []int{1000, 100_000} {
		for _, q := range []queue{new(Heap[int]), NewCalendar[int](100)} {
			for i := range size {
				if err := q.Insert(&Item[int]{Value: 1 + i*7%100}, int64(i%100)); err != nil {
					b.Fatal(err)
				}
			}
			b.Run(fmt.Sprintf("%T/%d", q, size), func(b *testing.B) {
				for b.Loop() {
					it := q.Pop()
					if err := q.Insert(it, it.Key()+int64(it.Value)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
