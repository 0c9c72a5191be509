package f7

import "fmt"

// A Breeder makes new genomes. What it makes depends only on its fields and on the parents.
type Breeder struct {
	Below         func(k int) int // draws a number from 0 to k-1
	Options       Options         // they decide where a parent's sections begin
	Cross, Mutate bool            // with both, each child of a cross is mutated

	starts map[*Member][]int // of each parent's sections, once they are known
}

// Founders returns a population of random genomes, each of so many letters.
func (b *Breeder) Founders(count, letters int) (*Population, error) {
	founders := &Population{}
	for i := range count {
		err := founders.Add(&Member{Genome: Random(letters, b.Below), Name: numbered("random", i, count)})
		if err != nil {
			return nil, err
		}
	}
	return founders, nil
}

// Breed returns so many children. The parents take turns to have one, and for a
// cross the mate is drawn from the others. So a cross needs at least two parents.
func (b *Breeder) Breed(parents []*Member, count int) (*Population, error) {
	stem := "mutant"
	if b.Cross {
		stem = "child"
	}
	children := &Population{}
	for i := range count {
		turn := i % len(parents)
		child := &Member{Genome: parents[turn].Genome, Name: numbered(stem, i, count), Parent: parents[turn]}
		if b.Cross {
			child.Mate = parents[(turn+1+b.Below(len(parents)-1))%len(parents)]
			child.Genome, child.Change = b.cross(child.Parent, child.Mate)
		}
		if b.Mutate {
			mutant, change := mutate(child.Genome, b.Below)
			child.Genome = mutant
			if b.Cross {
				change = child.Change + "; " + change
			}
			child.Change = change
		}
		err := children.Add(child)
		if err != nil {
			return nil, err
		}
	}
	return children, nil
}

// cross puts a run of the mate's sections in place of the parent's sections of the same numbers.
// Each then stays a section of its kind, whereas a cut elsewhere would garble all that follows it.
// Genomes that have no two sections, or whose child would be too long, exchange letters instead.
func (b *Breeder) cross(parent, mate *Member) (Genome, string) {
	ours := b.sectionStarts(parent)
	theirs := b.sectionStarts(mate)
	shared := min(len(ours), len(theirs))
	if shared < 2 {
		return b.crossLetters(parent.letters, mate.letters)
	}
	from, to := b.drawCuts(shared)
	letters := parent.letters[:ours[from]]
	last := to
	if to == shared {
		// The last section of a genome may be open, and would swallow any that came after it.
		letters += mate.letters[theirs[from]:]
		last = len(theirs)
	} else {
		letters += mate.letters[theirs[from]:theirs[to]] + parent.letters[ours[to]:]
	}
	if len(letters) > MaxLetters {
		return b.crossLetters(parent.letters, mate.letters)
	}
	return Genome{letters}, took("section", from, last)
}

// crossLetters keeps the parent's length, unless there is no place to cut. Then the two are joined, as far as there is room.
func (b *Breeder) crossLetters(parent, mate string) (Genome, string) {
	shared := min(len(parent), len(mate))
	if shared < 2 {
		room := max(MaxLetters-len(parent), 0)
		taken := min(len(mate), room)
		return Genome{parent + mate[:taken]}, took("letter", 0, taken)
	}
	from, to := b.drawCuts(shared)
	return Genome{parent[:from] + mate[from:to] + parent[to:]}, took("letter", from, to)
}

// drawCuts returns two different numbers from 1 to n, the lower first. So each parent gives something.
func (b *Breeder) drawCuts(n int) (from, to int) {
	first := b.Below(n)
	second := (first + 1 + b.Below(n-1)) % n
	return 1 + min(first, second), 1 + max(first, second)
}

func (b *Breeder) sectionStarts(m *Member) []int {
	if b.starts == nil {
		b.starts = map[*Member][]int{}
	}
	starts, known := b.starts[m]
	if !known {
		d := newDecoder(m.Genome, b.Options)
		d.decode()
		starts = d.starts
		b.starts[m] = starts
	}
	return starts
}

// took says what came from the mate, given as the bounds of a slice.
func took(unit string, from, to int) string {
	switch to - from {
	case 0:
		return "took nothing"
	case 1:
		return fmt.Sprintf("took %s %d", unit, to)
	}
	return fmt.Sprintf("took %ss %d to %d", unit, from+1, to)
}
