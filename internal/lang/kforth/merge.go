package kforth

// A MergeMode says which parent gives each block of a child.
type MergeMode int

// The modes, in the original's order.
const (
	MergeRandom MergeMode = iota
	MergeOdd              // the spore gives the odd blocks
	MergeEven
)

// Merge returns the program of a child.
func (mode MergeMode) Merge(fertiliser, spore *Program, r *Rand) Program {
	mask := [...]int{MergeOdd: 0xaaaa, MergeEven: 0x5555}[mode]
	if mode == MergeRandom {
		mask = r.Between(0, 0xffff)
	}
	child := Program{Set: fertiliser.Set, Protected: max(fertiliser.Protected, spore.Protected)}
	child.Blocks = make([][]Slot, max(len(fertiliser.Blocks), len(spore.Blocks)))
	for i := range child.Blocks {
		bit := i
		if i >= 16 {
			bit = 0 // the original's mask sticks there, and seeded runs depend on it
		}
		if mask>>bit&1 == 1 && i < len(spore.Blocks) || i >= len(fertiliser.Blocks) {
			child.Blocks[i] = spore.Lend(i)
		} else {
			child.Blocks[i] = fertiliser.Lend(i)
		}
	}
	return child
}
