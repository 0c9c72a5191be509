package compare

import "strings"

// A Diagnosis says which known mistakes would give a sample's results.
type Diagnosis struct {
	Suspects []Suspect // the likeliest first
	Tied     int       // how many of the first suspects the data cannot tell apart; 0 or 1 if the first stands alone
	NoneFits bool      // whether even the first is a poor match, so that the cause is probably not among them
	Sparse   bool      // whether it rests on so few columns that an unknown mistake could well look the same
}

// A Suspect is one possible cause of a difference.
type Suspect struct {
	Name       string // such as "no-mutation"
	Section    string // of the specification, such as "S.5.3"; may be empty
	Legitimate bool   // whether it is another fair reading of the specification, rather than a mistake
	Advice     string // a sentence for the student
}

// Leaders returns the suspects that are worth naming: the first, and those that cannot be told from it.
// There are none if no diagnosis was made, or if nothing fits.
func (d *Diagnosis) Leaders() []Suspect {
	if d == nil || d.NoneFits {
		return nil
	}
	return d.Suspects[:min(max(d.Tied, 1), len(d.Suspects))]
}

// IsOnlyAHint reports whether causes are named, but on too little evidence to be trusted.
func (d *Diagnosis) IsOnlyAHint() bool { return d.Leaders() != nil && d.Sparse }

const fewColumns = "This rests on few columns, so a mistake that is not in the library could look the same."

func (d *Diagnosis) inWords() (sentences []string) {
	leaders := d.Leaders()
	switch {
	case d == nil:
		return nil
	case len(leaders) == 0:
		return []string{"No known mistake fits these results."}
	case len(leaders) == 1:
		return []string{"Likeliest cause: " + leaders[0].inWords()}
	}
	sentences = []string{"The data cannot tell these causes apart:"}
	for _, suspect := range leaders {
		sentences = append(sentences, "  "+suspect.inWords())
	}
	return sentences
}

func (s Suspect) inWords() string {
	var notes []string
	if s.Section != "" {
		notes = append(notes, s.Section)
	}
	if s.Legitimate {
		notes = append(notes, "a legitimate reading, not a mistake")
	}
	name := s.Name
	if notes != nil {
		name += " (" + strings.Join(notes, "; ") + ")"
	}
	return strings.TrimSpace(name + ". " + s.Advice)
}
