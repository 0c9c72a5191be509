package f7

// A storedPart has been defined. It enters the model when a joint first needs it.
type storedPart struct {
	Part
	index int // in the model, or notCreated
}

const notCreated = -1

func (d *decoder) readParts() {
	for d.record(4) {
		label := d.next()
		d.notes.token(label, "label of stored part %d", len(d.stored))
		at := Vector{d.coordinate("x"), d.coordinate("y"), d.coordinate("z")}
		d.stored = append(d.stored, storedPart{Part{at, d.extension(label, partProperties)}, notCreated})
	}
}

func (d *decoder) coordinate(axis string) Milli {
	t := d.next()
	d.notes.token(t, "%s = %v", axis, t.number())
	return t.number()
}

// readJoints walks the body breadth first. The front of the queue is the
// parent of every part that is named, until it is named itself.
func (d *decoder) readJoints() {
	var queue []int // of stored parts
	for d.record(1) {
		t := d.next()
		if len(d.stored) == 0 {
			d.notes.token(t, "dropped: no part is stored yet")
			continue
		}
		named := t.value % len(d.stored)
		switch {
		case len(queue) == 0:
			queue = append(queue, d.firstParent(t, named))
		case named == queue[0]:
			d.notes.token(t, "stored part %d is the parent, and leaves the queue", named)
			queue = queue[1:]
		default:
			d.notes.token(t, "stored part %d is a child of stored part %d", named, queue[0])
			d.join(queue[0], named, d.extension(t, jointProperties))
			queue = append(queue, named)
		}
	}
}

// firstParent returns the stored part to start a walk from. It is always one of
// the body, which therefore stays in one piece.
func (d *decoder) firstParent(t token, named int) int {
	if len(d.created) > 0 && d.stored[named].index == notCreated {
		standIn := d.created[t.value%len(d.created)]
		d.notes.token(t, "stored part %d is not in the body, so stored part %d becomes the parent", named, standIn)
		return standIn
	}
	d.notes.token(t, "stored part %d becomes the parent", named)
	if len(d.created) == 0 {
		d.create(named, d.stored[named].At)
	}
	return named
}

// join links two stored parts, and creates the child if it is new.
func (d *decoder) join(parent, child int, settings []Setting) {
	from := d.stored[parent].index
	if d.stored[child].index == notCreated {
		wanted := d.stored[child].At.minus(d.stored[parent].At)
		step := wanted.shortened()
		if step != wanted {
			d.notes.remark("shortened from %v to %v", wanted.length(), step.length())
		}
		d.create(child, d.model.Parts[from].At.plus(step))
	}
	to := d.stored[child].index
	pair := [2]int{min(from, to), max(from, to)}
	length := d.model.Parts[to].At.minus(d.model.Parts[from].At).length()
	switch {
	case d.joined[pair]:
		d.notes.remark("dropped: parts %d and %d are joined already", from, to)
	case length >= jointLimit:
		d.notes.remark("dropped: parts %d and %d are %v apart, too far for a joint", from, to, length)
	default:
		d.joined[pair] = true
		add(d, "joint", &d.model.Joints, Joint{from, to, settings})
	}
}

func (d *decoder) create(stored int, at Vector) {
	d.stored[stored].index = add(d, "part", &d.model.Parts, Part{at, d.stored[stored].Settings})
	d.created = append(d.created, stored)
}

// ensurePart gives a part to a model that has none, as an empty one is invalid.
func (d *decoder) ensurePart() {
	if len(d.model.Parts) > 0 {
		return
	}
	d.notes.heading("End: no part was created, and a model needs one")
	var part Part
	if len(d.stored) > 0 {
		part = d.stored[0].Part
		d.notes.remark("stored part 0 is taken")
	}
	add(d, "part", &d.model.Parts, part)
}
