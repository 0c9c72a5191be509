package f7

import (
	"regexp"
	"strings"

	"frobworld/internal/text/problem"
)

// A .gen file is a list of objects, with a blank line after each. An object is a
// line with its class and a colon, and then a line for each field. Those of class
// org hold genotypes. A value between tildes may span lines, and \~ is a tilde.
//
//	org:
//	name:Stick
//	genotype:~
//	/*7*/ZAAAAA~

// Org returns the object that holds a genotype in a .gen file. The genotype must begin with its marker.
func Org(name, genotype string) string {
	name = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(name, "\uFFFD"))
	value := escape(name)
	if strings.Contains(name, "\n") {
		value = betweenTildes(name)
	}
	return "org:\nname:" + value + "\ngenotype:" + betweenTildes(genotype) + "\n\n"
}

func escape(text string) string { return strings.ReplaceAll(text, "~", `\~`) }

func betweenTildes(text string) string {
	if strings.HasSuffix(text, `\`) {
		text += " " // the format has no other way to keep a backslash from escaping the closing tilde
	}
	return "~\n" + escape(text) + "~"
}

var (
	fieldName    = regexp.MustCompile(`^([\w.]+)[ \t]*:`)
	closingTilde = regexp.MustCompile(`(?:^|[^\\])~`)
)

func isOrg(line string) bool { return strings.EqualFold(strings.TrimSpace(line), "org:") }

// hasOrg reports whether the text is that of a .gen file. No genome has a colon, so there is no doubt.
func hasOrg(text string) bool {
	for line := range strings.Lines(text) {
		if isOrg(line) {
			return true
		}
	}
	return false
}

// A genReader reads a .gen file. Where Framsticks would pass over a line and so lose a genotype, it stops.
type genReader struct {
	rest      passage
	object    *genObject // nil between objects
	genotypes []genotype
}

type genObject struct {
	header         passage
	isOrg          bool
	name, genotype *passage
}

// splitGen returns the genotypes of a .gen file. Other fields and other classes of object are skipped.
func splitGen(whole passage) ([]genotype, error) {
	r := &genReader{rest: whole}
	// One genotype more than the limit is enough to be refused.
	for r.rest.text != "" && len(r.genotypes) <= MaxGenomes {
		err := r.readLine()
		if err != nil {
			return nil, err
		}
	}
	err := r.endObject()
	if err == nil && len(r.genotypes) == 0 {
		err = problem.Errorf(whole.file, "the file has no genotype, since each org: is within a value; check that each ~ has its closing ~")
	}
	return r.genotypes, err
}

// takeLine moves past the rest of the present line, and returns that without its line end.
func (r *genReader) takeLine() passage {
	text, _, _ := strings.Cut(r.rest.text, "\n")
	line := r.rest.upTo(len(text))
	r.rest = r.rest.from(min(len(text)+1, len(r.rest.text)))
	return line
}

func (r *genReader) readLine() error {
	start := r.rest
	line := r.takeLine().trimmed()
	field := fieldName.FindStringSubmatch(line.text)
	switch {
	case line.text == "":
		return r.endObject()
	case strings.HasPrefix(line.text, "#include"):
		return line.errorf("frob does not follow #include; delete this line, and give that file as another argument")
	case strings.HasPrefix(line.text, "#"):
		return nil
	case field == nil:
		return line.errorf("%q is not a field, such as name:Stick; a comment begins with #, and a value of several lines stands between two ~",
			problem.Excerpt(line.text))
	case isOrg(line.text), r.object == nil && strings.TrimSpace(line.text) == field[0]:
		err := r.endObject()
		r.object = &genObject{header: line, isOrg: isOrg(line.text)}
		return err
	case r.object == nil:
		return line.errorf("the field %s belongs to no object; delete the blank line above it, or put the line org: there",
			problem.Excerpt(field[1]))
	}
	value := line.from(len(field[0]))
	if strings.HasPrefix(value.trimmed().text, "~") {
		r.rest = start.from(strings.IndexByte(start.text, '~'))
		var err error
		value, err = r.takeLongValue()
		if err != nil {
			return err
		}
	}
	return r.object.set(strings.ToLower(field[1]), value)
}

// takeLongValue moves past a value that stands between tildes, and returns it.
func (r *genReader) takeLongValue() (passage, error) {
	opening := r.rest
	r.rest = opening.from(1)
	value := r.rest
	if strings.TrimSpace(r.takeLine().text) == "" {
		value = r.rest
	}
	closing := closingTilde.FindStringIndex(value.text)
	if closing == nil {
		return passage{}, opening.errorf("this ~ has no closing ~; add one after the value, or check that the file is whole")
	}
	r.rest = value.from(closing[1])
	after := r.takeLine().trimmed()
	if after.text != "" {
		return passage{}, after.errorf(`text follows the ~ that closes the value of line %d; write a tilde within a value as \~`, opening.line)
	}
	return value.upTo(closing[1] - 1), nil
}

func (o *genObject) set(field string, value passage) error {
	switch {
	case field == "genotype" && !o.isOrg:
		return o.header.errorf("this object has a genotype, but it does not begin with org:; write that here")
	case field == "genotype" && o.genotype != nil:
		return problem.Errorf(value.where(), "the org: of line %d has a genotype already; put a blank line and org: before this one",
			o.header.line)
	case field == "genotype":
		o.genotype = &value
	case field == "name":
		o.name = &value
	}
	return nil
}

func (r *genReader) endObject() error {
	object := r.object
	r.object = nil
	if object == nil || !object.isOrg {
		return nil
	}
	if object.genotype == nil {
		return object.header.errorf("this org: has no genotype; it needs a line genotype:, with no blank line in between")
	}
	found := genotype{passage: *object.genotype, inGen: true}
	if object.name != nil {
		found.name = strings.ReplaceAll(object.name.text, `\~`, "~")
	}
	r.genotypes = append(r.genotypes, found)
	return nil
}
