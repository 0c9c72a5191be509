package f7

import "strings"

// Convert decodes a genome of n letters in O(n log n) time.
func Convert(genome Genome, options Options) *Model {
	return newDecoder(genome, options).decode()
}

// A decoder reads a genome once, from left to right.
type decoder struct {
	Options
	letters string
	at      int   // the next letter
	tag     byte  // of the current section
	starts  []int // of the sections so far
	model   Model

	stored    []storedPart
	created   []int           // for each part of the model, its index in stored
	joined    map[[2]int]bool // pairs of the model's parts, the lower first
	receivers rankedSet       // neurons with a free input
	free      []int           // for each neuron, how many more inputs it takes
	sources   []int           // neurons with an output

	notes *notes // nil unless explaining
}

func newDecoder(genome Genome, options Options) *decoder {
	const shortestNeuron = 3 * tokenLength
	return &decoder{
		Options:   options,
		letters:   genome.letters,
		joined:    map[[2]int]bool{},
		receivers: newRankedSet(genome.Len() / shortestNeuron),
	}
}

// sections come in this order, again and again.
var sections = []struct {
	name string
	read func(*decoder)
}{
	{"parts", (*decoder).readParts},
	{"joints", (*decoder).readJoints},
	{"neurons", (*decoder).readNeurons},
	{"connections", (*decoder).readConnections},
}

func (d *decoder) decode() *Model {
	for i := 0; d.at < len(d.letters); i++ {
		section := sections[i%len(sections)]
		d.tag = d.letters[d.at]
		d.starts = append(d.starts, d.at)
		d.notes.heading("Section %d: %s", i+1, section.name)
		d.skip(1, "the tag opens the section")
		section.read(d)
	}
	d.ensurePart()
	return &d.model
}

// record reports whether a record of so many tokens comes next. If not, it
// reads to the end of the section. Only the first token is searched for the tag.
func (d *decoder) record(tokens int) bool {
	if i := d.tagAhead(); i >= 0 {
		d.skip(i, "dropped: the tag cuts this token short")
		d.skip(1, "the tag closes the section")
		return false
	}
	if !d.remain(tokens) {
		d.skip(len(d.letters)-d.at, "dropped: the genome ends before the record does")
		return false
	}
	return true
}

// extension reads a record's properties, if the next token is near enough to its reference.
func (d *decoder) extension(reference token, properties []property) []Setting {
	if len(properties) == 0 || !d.remain(len(properties)) || d.tagAhead() >= 0 {
		return nil
	}
	distance := d.peek().distance(reference)
	if Threshold(distance) > d.Threshold {
		return nil
	}
	d.notes.remark("extended: the next token is %d from %s, within the threshold", distance, d.letters[reference.at:][:tokenLength])
	settings := make([]Setting, len(properties))
	for i, p := range properties {
		t := d.next()
		settings[i] = Setting{p.name, t.within(p.least, p.most)}
		d.notes.token(t, "%s = %v", p.name, settings[i].Value)
	}
	return settings
}

// tagAhead returns the tag's position in the next token, or -1.
func (d *decoder) tagAhead() int {
	return strings.IndexByte(d.letters[d.at:min(d.at+tokenLength, len(d.letters))], d.tag)
}

func (d *decoder) remain(tokens int) bool { return len(d.letters)-d.at >= tokens*tokenLength }

func (d *decoder) peek() token {
	t := token{at: d.at}
	for i := range tokenLength {
		t.value = t.value*alphabet + int(d.letters[d.at+i]-'A')
	}
	return t
}

func (d *decoder) next() token {
	t := d.peek()
	d.at += tokenLength
	return t
}

func (d *decoder) skip(letters int, why string) {
	d.notes.span(d.at, d.at+letters, why)
	d.at += letters
}

// add appends an object to a list of the model, and returns its index.
func add[T Part | Joint | Neuron | Connection](d *decoder, noun string, list *[]T, object T) int {
	index := len(*list)
	*list = append(*list, object)
	d.notes.remark("=> %s %d is %v", noun, index, object)
	return index
}
