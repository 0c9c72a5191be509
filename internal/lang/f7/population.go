package f7

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// The limits are such that a population which is saved can be read again.
const (
	// MaxFile is the size limit, in bytes, of a file of many genomes.
	MaxFile = 16 << 20
	// MaxGenomes is the most that a population holds.
	MaxGenomes = 100_000
	// MaxLetters is the length beyond which no genome is made to grow.
	MaxLetters = 1_000_000

	maxTotalLetters = 10_000_000
)

// A Member is a genome of a population, with what is known of its origin.
type Member struct {
	Genome
	Name         string
	Source       string  // the file and line, if it was read
	Parent, Mate *Member // if it was bred
	Change       string  // what breeding did, in words
}

// A Population is a list of genomes that stays within the limits. The zero Population is empty.
type Population struct {
	Members []*Member
	letters int
}

// Add appends a member, unless that would pass a limit.
func (p *Population) Add(m *Member) error {
	switch {
	case len(p.Members) == MaxGenomes:
		return problem.Errorf(m.Source, "this is over the limit of %d genomes in one call; take fewer at a time", MaxGenomes)
	case p.letters+m.Len() > maxTotalLetters:
		return problem.Errorf(m.Source, "genome %d takes the letters over the limit of %d in one call; take fewer genomes at a time",
			len(p.Members)+1, maxTotalLetters)
	}
	p.Members = append(p.Members, m)
	p.letters += m.Len()
	return nil
}

// marker matches the two ways in which Framsticks says what encoding follows, such as /*7*/ and //7.
const marker = `(?:/\*(0s|[[:alnum:]])\*/|//(0s|[[:alnum:]])\b)`

var (
	leadingMarker = regexp.MustCompile(`^` + marker)
	markedLine    = regexp.MustCompile(`(?m)^[\t\p{Zs}]*` + marker)
)

// cutMarker returns the encoding that a genotype's marker names, such as "f7", and what follows.
// The encoding is empty if there is no marker.
func cutMarker(genotype passage) (encoding string, rest passage) {
	start := genotype.trimmed()
	match := leadingMarker.FindStringSubmatch(start.text)
	if match == nil {
		return "", genotype
	}
	return "f" + match[1] + match[2], start.from(len(match[0]))
}

// Read adds the genomes of a file, which is in one of three forms: a .gen file, a list
// in which each genome begins with a marker, or the letters of a single genome.
// A genome with no name of its own is called after the file.
func (p *Population) Read(file, text string) error {
	whole := passage{file: file, line: 1, text: text}
	split := splitAtMarkers
	if hasOrg(text) {
		split = splitGen
	}
	genotypes, err := split(whole)
	if err != nil {
		return err
	}
	stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	for i, g := range genotypes {
		genome, err := g.genome()
		if err != nil {
			return err
		}
		member := &Member{Genome: genome, Name: g.name, Source: g.where()}
		if member.Name == "" {
			member.Name = numbered(stem, i, len(genotypes))
		}
		err = p.Add(member)
		if err != nil {
			return err
		}
	}
	return nil
}

// numbered names one of so many genomes. The only one needs no number.
func numbered(stem string, index, count int) string {
	if count == 1 {
		return stem
	}
	return fmt.Sprintf("%s %d", stem, index+1)
}

// A genotype is the text of a genome, with its marker.
type genotype struct {
	passage
	name  string
	inGen bool
}

func (g genotype) genome() (Genome, error) {
	subject := "this"
	if g.name != "" {
		subject = fmt.Sprintf("the genotype %q", problem.Excerpt(g.name))
	}
	encoding, letters := cutMarker(g.passage)
	switch {
	case encoding == "f0":
		return Genome{}, g.trimmed().errorf("%s is f0 text already, so give the f7 genome instead; --genome saves that", subject)
	case encoding != "" && encoding != "f7":
		return Genome{}, g.trimmed().errorf("%s is in the encoding %s, and frob reads only f7; take it out of the file", subject, encoding)
	case encoding == "" && g.inGen:
		return Genome{}, g.errorf("%s has no marker, which in a .gen file means the encoding f1; "+
			"if it is f7, put /*7*/ before its letters, or else take it out of the file", subject)
	case utf8.RuneCountInString(strings.TrimSpace(letters.text)) > read.MaxFile:
		return Genome{}, problem.Errorf(g.where(), "the genome is over the limit of 1 MiB; check that the file is the right one")
	}
	return letters.parse()
}

// splitAtMarkers begins a genotype at each line that begins with a marker. Without any, the text is one genotype.
func splitAtMarkers(whole passage) ([]genotype, error) {
	// One genotype more than the limit is enough to be refused.
	markers := markedLine.FindAllStringIndex(whole.text, MaxGenomes+2)
	if len(markers) == 0 {
		return []genotype{{passage: whole}}, nil
	}
	rest := whole.from(markers[0][0])
	if strings.TrimSpace(whole.text[:markers[0][0]]) != "" {
		return nil, whole.trimmed().errorf("this text stands before the first marker, on line %d; "+
			"delete it, or put /*7*/ before it if it is a genome too", rest.line)
	}
	var genotypes []genotype
	for i := 1; i < len(markers); i++ {
		length := markers[i][0] - markers[i-1][0]
		genotypes = append(genotypes, genotype{passage: rest.upTo(length)})
		rest = rest.from(length)
	}
	return append(genotypes, genotype{passage: rest}), nil
}

// Marked returns the letters after the marker of f7, which lets genomes stand one to a line.
func (g Genome) Marked() string { return "/*7*/" + g.letters }
