package folder

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"strings"

	"frobworld/internal/text/read"
)

// A sum is one line of a .sum file, which has a line for each row of its table.
type sum struct {
	checksum uint32
	sizes    []int64 // for a row of runs.csv, those of the run's own files
}

// checksum covers the values of a line of CSV, and not their spelling: a
// spreadsheet that drops the zeros of 31.5000 leaves it the same.
func checksum(line []byte) uint32 {
	var room [512]byte
	values := room[:0]
	for cell := range bytes.SplitSeq(bytes.TrimSuffix(line, []byte("\n")), []byte(",")) {
		if bytes.IndexByte(cell, '.') >= 0 {
			cell = bytes.TrimSuffix(bytes.TrimRight(cell, "0"), []byte("."))
		}
		values = append(values, cell...)
		values = append(values, ',')
	}
	return crc32.ChecksumIEEE(values)
}

// line writes the checksum in eight hexadecimal digits, and then the sizes.
func (s sum) line() []byte {
	line := fmt.Appendf(nil, "%08x", s.checksum)
	for _, size := range s.sizes {
		line = fmt.Appendf(line, " %d", size)
	}
	return append(line, '\n')
}

// parseSum returns nil for a line that is torn or damaged.
func parseSum(line string, sizes int) *sum {
	fields := strings.Fields(line)
	if len(fields) != 1+sizes || len(fields[0]) != 8 {
		return nil
	}
	value, err := strconv.ParseUint(fields[0], 16, 32)
	if err != nil {
		return nil
	}
	s := &sum{checksum: uint32(value)}
	for _, field := range fields[1:] {
		size, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil
		}
		s.sizes = append(s.sizes, size)
	}
	return s
}

// A sumReader reads a .sum file up to its end or its first damaged line. The
// rows from there on cannot be checked, and resuming does them again.
type sumReader struct {
	file  *os.File
	lines *bufio.Scanner // nil once there are no more
	sizes int            // on each line
}

func (f *Folder) openSums(name string, sizes int) *sumReader {
	if !f.hasSums() {
		return &sumReader{}
	}
	file, err := os.Open(f.path(name))
	if err != nil {
		return &sumReader{}
	}
	text, err := read.NewStream(file.Name(), file, nil)
	if err != nil {
		return &sumReader{file: file}
	}
	return &sumReader{file: file, lines: bufio.NewScanner(text), sizes: sizes}
}

// next returns nil once there are no more.
func (r *sumReader) next() *sum {
	if r.lines == nil || !r.lines.Scan() {
		return nil
	}
	s := parseSum(r.lines.Text(), r.sizes)
	if s == nil {
		r.lines = nil
	}
	return s
}

func (r *sumReader) close() {
	if r.file != nil {
		_ = r.file.Close() // it was only read
	}
}

// A summingWriter writes the sum of each line that it is given. The lines may come in pieces.
type summingWriter struct {
	sums    io.Writer
	partial []byte
}

func (w *summingWriter) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		w.partial = append(w.partial, line...)
		if !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		if _, err := w.sums.Write(sum{checksum: checksum(w.partial)}.line()); err != nil {
			return 0, err
		}
		w.partial = w.partial[:0]
	}
	return len(lines), nil
}
