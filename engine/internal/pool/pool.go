// Package pool recycles the beings of a world, so that events allocate nothing.
package pool

const chunkSize = 512

// A Pool hands out values whose addresses never change. The zero Pool is ready to use.
type Pool[T any] struct {
	chunks []*[chunkSize]T
	used   int // how many values of the chunks have been handed out since Reset
	free   []*T
}

// Get returns a value as its last user left it.
func (p *Pool[T]) Get() *T {
	if last := len(p.free) - 1; last >= 0 {
		value := p.free[last]
		p.free = p.free[:last]
		return value
	}
	if p.used == len(p.chunks)*chunkSize {
		p.chunks = append(p.chunks, new([chunkSize]T))
	}
	value := &p.chunks[p.used/chunkSize][p.used%chunkSize]
	p.used++
	return value
}

// Put takes back a value that Get returned.
func (p *Pool[T]) Put(value *T) { p.free = append(p.free, value) }

// Reset takes back every value, and keeps the memory.
func (p *Pool[T]) Reset() {
	p.used = 0
	p.free = p.free[:0]
}
