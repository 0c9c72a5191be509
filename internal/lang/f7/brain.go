package f7

func (d *decoder) readNeurons() {
	for d.record(3) {
		label := d.next()
		d.notes.token(label, "label of a neuron")
		class := d.readClass(label)
		place, found := d.readPlace(label, class)
		settings := d.extension(label, class.properties)
		if found {
			d.addNeuron(Neuron{class, place, settings})
		}
	}
}

func (d *decoder) readClass(label token) *Class {
	t := d.next()
	class := sigmoid
	if t.value != label.value && len(d.Classes) > 0 {
		class = d.Classes[t.value%len(d.Classes)]
	}
	d.notes.token(t, "class %s (%s)", class.Symbol, class.Word)
	return class
}

// readPlace finds none if the class needs a part or a joint, and the body has none yet.
func (d *decoder) readPlace(label token, class *Class) (place Place, found bool) {
	t := d.next()
	parts, joints := len(d.model.Parts), len(d.model.Joints)
	switch {
	case class.Site == OnPart && parts == 0, class.Site == OnJoint && joints == 0:
		d.notes.token(t, "dropped: the body has nothing yet for this class to sit on")
		return Place{}, false
	case class.Site == OnPart:
		place = Place{OnPart, t.value % parts}
	case class.Site == OnJoint:
		place = Place{OnJoint, t.value % joints}
	case t.value != label.value && parts > 0:
		place = anyPlace(t, parts, joints)
	}
	d.notes.token(t, "%v", place)
	return place, true
}

// anyPlace counts through the parts, the joints, and half as many empty places.
func anyPlace(t token, parts, joints int) Place {
	i := t.value % ((parts + joints) * 3 / 2)
	switch {
	case i < parts:
		return Place{OnPart, i}
	case i < parts+joints:
		return Place{OnJoint, i - parts}
	}
	return Place{}
}

func (d *decoder) addNeuron(neuron Neuron) {
	index := add(d, "neuron", &d.model.Neurons, neuron)
	d.free = append(d.free, neuron.Class.Inputs)
	if neuron.Class.Inputs > 0 {
		d.receivers.insert(index)
	}
	if neuron.Class.Output {
		d.sources = append(d.sources, index)
	}
}

func (d *decoder) readConnections() {
	for d.record(3) {
		switch {
		case d.receivers.size == 0:
			d.skip(3*tokenLength, "dropped: no neuron has a free input")
		case len(d.sources) == 0:
			d.skip(3*tokenLength, "dropped: no neuron has an output")
		default:
			d.connect(d.next(), d.next(), d.next())
		}
	}
}

func (d *decoder) connect(receiver, source, weight token) {
	c := Connection{
		Receiver: d.receivers.nth(receiver.value % d.receivers.size),
		Source:   d.sources[source.value%len(d.sources)],
		Weight:   weight.number(),
	}
	d.notes.token(receiver, "into neuron %d", c.Receiver)
	d.notes.token(source, "from neuron %d", c.Source)
	d.notes.token(weight, "weight = %v", c.Weight)
	add(d, "connection", &d.model.Connections, c)
	d.free[c.Receiver]--
	if d.free[c.Receiver] == 0 {
		d.receivers.remove(c.Receiver)
	}
}
