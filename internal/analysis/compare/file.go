package compare

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/labelled"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/sheet"
)

// mostText is how much of a file is held in memory. Only a table may be longer.
const mostText = 16 << 20

// terminalCode is what a program prints to colour its text or to move the cursor.
var terminalCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// A file is one that is being read. It may be a pipe, so it is opened only once.
type file struct {
	*Sample
	request
	text    string    // its start, which is nearly always all of it
	rest    io.Reader // what follows that
	fault   error     // why text is not all of it
	foreign *sheet.Foreign
	labels  labelled.Labels
}

func (s *Sample) readFile(asked request) error {
	opened, err := os.Open(s.Name)
	if err != nil {
		return problem.FileError(s.Name, err)
	}
	defer func() { _ = opened.Close() }() // it was only read
	in, err := read.NewStream(s.Name, opened, asked.warn)
	if err != nil {
		return err
	}
	text, fault := io.ReadAll(io.LimitReader(in, mostText))
	if len(text) == mostText {
		fault = problem.Errorf(s.Name, "the text is over the limit of %d MiB, which only a table may be; shorten it", mostText>>20)
	}
	f := &file{Sample: s, request: asked, text: string(text), rest: in, fault: fault}
	if strings.Contains(f.text, "\x1b") {
		f.text = terminalCode.ReplaceAllString(f.text, "")
	}
	f.foreign = &sheet.Foreign{Renames: asked.renames}
	for _, metric := range asked.metrics {
		f.foreign.Known = append(f.foreign.Known, metric.Name)
	}
	if asked.reference != nil {
		f.foreign.Known = append(f.foreign.Known, asked.reference.Columns...)
	}
	// "Seeds 1 to 30" starts no run.
	seedNames := slices.DeleteFunc(f.foreign.Names("seed"), func(name string) bool { return name == "seeds" })
	f.labels = labelled.NewLabels(seedNames, f.foreign.Names("days"))
	return f.read()
}

// read chooses among the three ways to read a file: as a table, by a pattern, or as labelled text.
func (f *file) read() error {
	rows := f.foreign.NewReader(f.Name, io.MultiReader(strings.NewReader(f.text), f.rest))
	first, tableErr := rows.Next()
	hasHeader := first != nil && first.HasHeader()
	if f.isForced || !hasHeader {
		at := slices.IndexFunc(f.patterns, func(p *labelled.Pattern) bool { return p.Matches(f.text) })
		if at >= 0 || f.isForced {
			return f.readByPattern(f.patterns[max(at, 0)])
		}
	}
	if first == nil {
		return f.readWithoutTable(tableErr)
	}
	above := labelled.Scan(f.Name, f.linesAbove(first.Line()), f.labels)
	if !hasHeader && above.FirstSeed() > 0 {
		// Rows of bare numbers after a seed may be a histogram, in each run or below them all.
		if text := labelled.Scan(f.Name, f.text, f.labels); text.IsList() {
			return f.readLabelled(text)
		}
	}
	line := first.Line()
	if err := f.readTable(rows, first); err != nil {
		return err
	}
	return f.checkTextAbove(above, line, hasHeader)
}

func (f *file) linesAbove(line int) string {
	size := 0
	for text := range strings.Lines(f.text) {
		line--
		if line == 0 {
			break
		}
		size += len(text)
	}
	return f.text[:size]
}

// checkTextAbove doubts a table below text that may hold the real results.
func (f *file) checkTextAbove(above *labelled.Text, tableLine int, hasHeader bool) error {
	if hasHeader {
		if above.IsList() && above.Runs() > len(f.Runs) {
			const message = "the text above this table has more runs than the table; remove one of the two, or choose with --for and --pattern"
			return problem.Errorf(problem.At(f.Name, tableLine), message)
		}
		return nil
	}
	line := above.FirstRepeated()
	if above.Runs() > 0 {
		line = above.FirstSeed()
	}
	if line > 0 && !f.doubts.isPlaced {
		const message = "the results may start here, or in the table at line %d, in which no run reaches the day limit; " +
			"remove one of the two, or say with --pattern where the seed and the days are"
		f.doubts.unlessAnySurvive = problem.Errorf(problem.At(f.Name, line), message, tableLine)
	}
	return nil
}

// readWithoutTable reads a file in which no table starts, for the given reason.
func (f *file) readWithoutTable(tableErr error) error {
	text := labelled.Scan(f.Name, f.text, f.labels)
	isNoTable := errors.Is(tableErr, sheet.ErrNoResults)
	switch {
	case text.Runs() > 0 || text.FirstSeed() > 0 && isNoTable:
		return f.readLabelled(text)
	case tableErr == nil:
		return problem.Errorf(f.Name, "it has a header but no rows; check that it is the right file")
	case !isNoTable:
		return tableErr
	}
	start, _, _ := strings.Cut(strings.TrimSpace(f.text), "\n")
	if start == "" {
		return problem.Errorf(f.Name, "%w, for it is empty; check that it is the right file", sheet.ErrNoResults)
	}
	const message = "%w: it starts with %q, and has no table of seeds and days and no number beside the word seed; %s"
	advice := "if it has results in other words, read them with --pattern or --column"
	if f.patterns != nil {
		advice = "--pattern matches nothing in it either"
	}
	return problem.Errorf(f.Name, message, sheet.ErrNoResults, problem.Excerpt(start), advice)
}

func (f *file) readLabelled(text *labelled.Text) error {
	if f.fault != nil {
		return f.fault
	}
	results, err := text.Read()
	if err != nil {
		return err
	}
	for _, rename := range f.renames {
		isLabel := rename.Ours == "seed" || rename.Ours == "days"
		if isLabel && rename.Position() == 0 && strings.Contains(sheet.ColumnName(f.text), sheet.ColumnName(rename.Theirs)) {
			f.renamed = append(f.renamed, rename)
		}
	}
	if f.patterns != nil {
		f.warnf("--pattern matches nothing here, so it is read by the words seed and days")
	}
	if results.Survival > 0 {
		const message = "this run seems to have survived, but no number beside the word days reaches the day limit; " +
			"give this file's limit with --for and --limit, or say with --pattern where the days are"
		f.doubts.unlessAnySurvive = problem.Errorf(problem.At(f.Name, results.Survival), message)
	}
	f.doubts.isLabelled = true
	f.doubts.unread = results.Unread
	return f.addRecords(results)
}

func (f *file) readByPattern(pattern *labelled.Pattern) error {
	if f.fault != nil {
		return f.fault
	}
	results, err := pattern.Read(f.Name, f.text, f.labels)
	if err != nil {
		return err
	}
	hasDays := slices.ContainsFunc(results.Records, func(r labelled.Record) bool { return r.Days() != "" })
	if !hasDays && !f.isForced {
		if err := f.checkAllSurvive(); err != nil {
			return err
		}
	}
	return f.addRecords(results)
}

// checkAllSurvive is for a file in which a pattern finds seeds but no days. The pattern may be meant for another.
func (f *file) checkAllSurvive() error {
	results, _ := labelled.Scan(f.Name, f.text, f.labels).Read()
	if results == nil {
		return nil
	}
	for _, record := range results.Records {
		if record.Days() != results.Records[0].Days() {
			const message = "--pattern finds no days, so every run would be a survivor, but this one has %s days; " +
				"mend the pattern, or put --for and the file that it is meant for before it"
			return problem.Errorf(problem.At(f.Name, record.Line), message, record.Days())
		}
	}
	return nil
}

func (f *file) addRecords(results *labelled.Results) error {
	row := f.foreign.NewRow(f.Name, results.Columns)
	applied, _ := row.Renamed()
	f.renamed = append(f.renamed, applied...)
	reader := &rowReader{file: f, mayLackDays: true}
	for _, record := range results.Records {
		if err := row.Fill(record.Line, record.Cells); err != nil {
			return err
		}
		if err := reader.addRow(row); err != nil {
			return err
		}
	}
	f.Reading.Skipped = results.Skipped
	reader.finish()
	return nil
}

// endsIn reports whether the file stops right after the days of a run, with no line end, as when a program is killed.
func (f *file) endsIn(days int64) bool {
	return f.fault == nil && strings.HasSuffix(f.text, fmt.Sprint(days))
}
