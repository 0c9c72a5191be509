package pqueue_test

import (
	"fmt"

	"frobworld/pqueue"
)

func ExampleHeap() {
	var chores pqueue.Heap[string]
	sweep := &pqueue.Item[string]{Value: "sweep"}
	_ = chores.Insert(sweep, 1)
	_ = chores.Insert(&pqueue.Item[string]{Value: "water"}, 5)
	_ = chores.Insert(&pqueue.Item[string]{Value: "weed"}, 5)

	fmt.Println(chores.Insert(sweep, 9))
	_ = chores.Delete(sweep)
	for chores.Len() > 0 {
		it := chores.Pop()
		fmt.Println(it.Key(), it.Value)
	}
	// Output:
	// pqueue: the item is already on a queue
	// 5 water
	// 5 weed
}

func ExampleCalendar() {
	week := pqueue.NewCalendar[string](7)
	_ = week.Insert(&pqueue.Item[string]{Value: "mow"}, 3)
	for range 3 {
		it := week.Pop()
		fmt.Println("day", week.Today(), it.Value)
		_ = week.Insert(it, week.Today()+7)
	}
	// Output:
	// day 3 mow
	// day 10 mow
	// day 17 mow
}
