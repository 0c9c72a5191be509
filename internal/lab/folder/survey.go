package folder

import (
	"hash/crc32"
	"io"
	"os"
	"slices"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/table"
)

// The four files that grow run by run, in the order in which they are written. The rows come last, since they commit a run.
const (
	seriesPart = iota
	seriesSumsPart
	runSumsPart
	runsPart
	parts
)

var partNames = [parts]string{seriesFile, seriesSumsFile, runSumsFile, runsFile}

func (f *Folder) hasPart(part int) bool {
	needsSeries := part == seriesPart || part == seriesSumsPart
	needsSums := part == seriesSumsPart || part == runSumsPart
	return (f.Plan.Every > 0 || !needsSeries) && (f.hasSums() || !needsSums)
}

// A survey is what a folder has, and what it lacks. Runs are counted by their position.
type survey struct {
	rows, sums, series int64        // how many runs have each, from the first on
	incomplete         []keptRow    // the runs that have a row but lack something else
	lacking            []string     // the names of what they lack
	sound              [parts]shape // what each file would be if it held only that, as frob writes it
	annotated          [parts]bool  // whether it holds something of the user's
}

// A keptRow stays while its run is done again. The run must give the same row.
type keptRow struct {
	position int64
	line     int
	checksum uint32
}

// A shape tells some bytes from others without holding them.
type shape struct {
	length   int64
	checksum uint32
}

func (s *shape) Write(data []byte) (int, error) {
	s.length += int64(len(data))
	s.checksum = crc32.Update(s.checksum, crc32.IEEETable, data)
	return len(data), nil
}

// survey reads the whole folder, and calls visit with each run that has a row.
func (f *Folder) survey(visit func(Run)) (*survey, error) {
	s := &survey{}
	var shapes [parts]shape
	out := [parts]io.Writer{&shapes[0], &shapes[1], &shapes[2], &shapes[3]}
	_ = f.writeHeaders(out) // a shape takes any write
	s.sound = shapes
	err := f.walk(false, func(r *reader, stored *storedRun) error {
		visit(stored.Run)
		hasSeries, err := r.copyRun(stored, out, s.series == stored.position)
		if err != nil {
			return err
		}
		s.count(f, stored, hasSeries)
		if hasSeries {
			s.sound = shapes
		}
		s.sound[runsPart] = shapes[runsPart]
		s.sound[runSumsPart] = shapes[runSumsPart]
		s.annotated[runsPart] = r.rows.annotated
		s.annotated[seriesPart] = r.series != nil && r.series.annotated
		return nil
	})
	return s, err
}

func (s *survey) count(f *Folder, stored *storedRun, hasSeries bool) {
	var lacks []string
	s.rows++
	if stored.sum != nil || !f.hasSums() {
		s.sums++
	} else {
		lacks = append(lacks, runSumsFile)
	}
	if hasSeries {
		s.series++
	} else {
		lacks = append(lacks, seriesFile)
	}
	for i, file := range f.Plan.Files {
		if f.lacksFile(stored, i) {
			lacks = append(lacks, file.Name+"/")
		}
	}
	if lacks != nil {
		s.incomplete = append(s.incomplete, keptRow{stored.position, stored.row.line, checksum(stored.row.text)})
		s.lacking = slices.Compact(slices.Sorted(slices.Values(append(s.lacking, lacks...))))
	}
}

// lacksFile reports whether one of a run's own files is gone, or has lost its end, as in a power cut.
func (f *Folder) lacksFile(of *storedRun, file int) bool {
	kind := f.Plan.Files[file]
	info, err := os.Stat(f.runPath(kind, of.Index))
	switch {
	case err != nil:
		return true
	case of.sum != nil:
		size := info.Size() + f.sizeOfDays(kind, of.Index)
		return size < of.sum.sizes[file]-1 // it may have been saved again without its last line end
	}
	return info.Size() == 0 && kind.Extension == plan.LineageFile.Extension // a table has at least a header
}

// finished returns how many runs have all their data.
func (s *survey) finished() int64 { return s.rows - int64(len(s.incomplete)) }

func (f *Folder) writeHeaders(out [parts]io.Writer) error {
	if _, err := out[runsPart].Write(table.NewEncoder(table.CSV, f.Columns.Runs).Header()); err != nil {
		return err
	}
	_, err := out[seriesPart].Write(table.NewEncoder(table.CSV, f.Columns.Series).Header())
	return err
}

// copyRun writes the run that next returned last as frob would. It reports
// whether its series is whole, which is true also if the folder keeps none.
func (r *reader) copyRun(stored *storedRun, out [parts]io.Writer, withSeries bool) (hasSeries bool, err error) {
	if _, err := out[runsPart].Write(stored.row.text); err != nil {
		return false, err
	}
	if stored.sum != nil {
		if _, err := out[runSumsPart].Write(stored.sum.line()); err != nil {
			return false, err
		}
	}
	if r.Plan.Every == 0 || !withSeries {
		return r.Plan.Every == 0, nil
	}
	series := io.MultiWriter(out[seriesPart], &summingWriter{sums: out[seriesSumsPart]})
	return r.samples(stored, func(sample *record) error {
		_, err := series.Write(sample.text)
		return err
	})
}
