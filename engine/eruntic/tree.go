package eruntic

// A digit is a value from 0 to 9, which is all that programs work with.
type digit = uint8

const digits = 10

// A tree is a program: the atoms of its nodes, each before its arguments.
type tree []atomID

// An atomID is a place in the soup. The digits come first.
type atomID = uint8

// end returns the index just after the subtree that starts at a node.
func (t tree) end(node int) int {
	for open := 1; open > 0; node++ {
		open += soup[t[node]].arity - 1
	}
	return node
}

// depth returns that of the subtree at a node, where a leaf has 1, and where it ends.
func (t tree) depth(node int) (depth, end int) {
	end = node + 1
	for range soup[t[node]].arity {
		var below int
		below, end = t.depth(end)
		depth = max(depth, below)
	}
	return depth + 1, end
}

// crossover returns the caller's tree with one subtree replaced by one of the
// partner's, or unchanged if that would pass a limit. It is good until the next program is made.
func (w *world) crossover(caller, partner tree) tree {
	cut := w.rand.Below(len(caller))
	graft := w.rand.Below(len(partner))
	w.scratch = append(w.scratch[:0], caller[:cut]...)
	w.scratch = append(w.scratch, partner[graft:partner.end(graft)]...)
	w.scratch = append(w.scratch, caller[caller.end(cut):]...)
	if depth, nodes := w.scratch.depth(0); depth > w.depthLimit || nodes > w.nodeLimit {
		return caller
	}
	return w.scratch
}

// randomProgram makes one by Koza's "full" or "grow" method, with equal chance.
func (w *world) randomProgram() tree {
	depth := w.leastDepth + w.rand.Below(w.mostDepth-w.leastDepth+1)
	w.scratch = w.scratch[:0]
	w.growSubtree(depth, true, w.rand.Below(2) == 0)
	return w.scratch
}

func (w *world) growSubtree(depth int, root, full bool) {
	var atom atomID
	var ok bool
	if depth > 1 {
		atom, ok = w.drawAtom(!root && !full, true)
	}
	if !ok {
		atom, _ = w.drawAtom(true, false) // every soup has a leaf
	}
	w.scratch = append(w.scratch, atom)
	for range soup[atom].arity {
		w.growSubtree(depth-1, false, full)
	}
}

// drawAtom picks by weight among the leaves, the functions with arguments, or both.
func (w *world) drawAtom(leaves, branches bool) (atomID, bool) {
	weight := func(atom int) int {
		isLeaf := soup[atom].arity == 0
		if isLeaf && leaves || !isLeaf && branches {
			return int(w.weights[atom])
		}
		return 0
	}
	total := 0
	for atom := range soup {
		total += weight(atom)
	}
	if total == 0 {
		return 0, false
	}
	atom := 0
	for draw := w.rand.Below(total); draw >= weight(atom); atom++ {
		draw -= weight(atom)
	}
	return atomID(atom), true
}
