package cli

import (
	"io"
	"strings"

	"frobworld/internal/lang/f7"
	"frobworld/internal/lang/f7/picture"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// writeGenomes writes the file of -o, and prints what the flags ask for.
func (a *app) writeGenomes(f *f7Flags, members []*f7.Member) error {
	several := len(members) > 1
	wantsRows := f.format.given || (several && !f.genome && f.path == "")
	var err error
	switch {
	case several && f.explain:
		return usageError("--explain takes one genome, and there are %d; %s", len(members), f.adviceForOne())
	case wantsRows && f.path == "": // the rows are all that is printed
	case f.genome:
		err = a.writeLetters(f, members)
	case several:
		err = a.convertGenomes(f, members)
	default:
		err = a.convertGenome(f, members[0])
	}
	if err != nil || !wantsRows {
		return err
	}
	return a.printGenomeRows(f, members)
}

func (f *f7Flags) adviceForOne() string {
	if f.usesChance() {
		return "make only one, with --count 1"
	}
	return "give only one"
}

// writeLetters writes genomes in a form that frob f7 reads. Several are printed as a .gen file, which keeps their names.
func (a *app) writeLetters(f *f7Flags, members []*f7.Member) error {
	var text strings.Builder
	for _, m := range members {
		switch {
		case len(members) == 1 && f.extension() != ".gen":
			text.WriteString(m.String() + "\n")
		case f.extension() == ".f7":
			text.WriteString(m.Marked() + "\n")
		default:
			text.WriteString(f7.Org(m.Name, m.Marked()))
		}
	}
	if text.Len() > f7.MaxFile {
		return usageError("with their names the genomes are over the limit of %d MiB, and could not be read again; take fewer at a time",
			f7.MaxFile>>20)
	}
	summary := words.Count(int64(len(members)), "genome")
	if len(members) == 1 {
		summary = words.Count(int64(members[0].Len()), "letter")
	}
	return a.deliver(f.path, outfile.Text(text.String()), summary)
}

// convertGenomes writes the f0 of several genomes, which only a .gen file can hold.
func (a *app) convertGenomes(f *f7Flags, members []*f7.Member) error {
	if f.extension() != ".gen" {
		return problem.Errorf("-o "+f.path, "such a file holds one creature, and there are %d; end the name in .gen, or %s",
			len(members), f.adviceForOne())
	}
	write := func(out io.Writer) error {
		for _, m := range members {
			model := f7.Convert(m.Genome, f.options())
			_, err := io.WriteString(out, f7.Org(m.Name, f7.Marker+model.F0()))
			if err != nil {
				return err
			}
		}
		return nil
	}
	return a.deliver(f.path, write, words.Count(int64(len(members)), "creature"))
}

func (a *app) convertGenome(f *f7Flags, m *f7.Member) error {
	model := f7.Convert(m.Genome, f.options())
	explanation := ""
	if f.explain {
		explanation = f7.Explain(m.Genome, f.options())
	}
	text := f7.Marker + explanation + model.F0()
	var draw func(io.Writer, *f7.Model) error
	switch f.extension() {
	case ".svg":
		draw = picture.SVG
	case ".png":
		draw = picture.PNG
	case ".gen":
		return a.deliver(f.path, outfile.Text(f7.Org(m.Name, text)), model.Summary())
	default:
		return a.deliver(f.path, outfile.Text(text), model.Summary())
	}
	err := a.deliver(f.path, func(out io.Writer) error { return draw(out, model) }, model.Summary())
	if err != nil || !f.explain {
		return err
	}
	return a.stdout.print(text) // a picture has no room for the explanation
}

// deliver writes to standard output if path is empty, or else to that file.
func (a *app) deliver(path string, write func(io.Writer) error, summary string) error {
	if path == "" {
		return write(a.stdout)
	}
	err := a.writeFile(path, write)
	if err == nil {
		a.say("wrote %s: %s", path, summary)
	}
	return err
}
