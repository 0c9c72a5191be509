package evolve

import (
	"bufio"
	"bytes"
	"image"
	"io"

	"frobworld/internal/text/photon"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// drawTerrainFile returns the drawing that a file holds or stands for. A preset keeps
// only that, so a world of many megabytes costs its copies one byte for each square.
func drawTerrainFile(name string, file io.Reader) (string, error) {
	unpacked, _, err := read.Unpack(name, file)
	if err != nil {
		return "", err
	}
	decoded, err := read.NewStream(name, unpacked, nil)
	if err != nil {
		return "", err
	}
	text := bufio.NewReader(decoded)
	if isOriginalFile(text) {
		return drawBarriers(photon.NewReader(name, text))
	}
	const largestDrawing = 16 << 20
	drawing, err := io.ReadAll(io.LimitReader(text, largestDrawing+1))
	if len(drawing) > largestDrawing {
		const message = "this is not a file of Evolve 5.0, and is over the limit of %d MiB for a drawing; check that it is the right one"
		return "", problem.Errorf(name, message, largestDrawing>>20)
	}
	return string(drawing), err
}

// drawBarriers reads as far as the first spore, as the original does. A saved world has all its barriers before that.
func drawBarriers(file *photon.Reader) (string, error) {
	var size image.Point
	var drawing []byte
	for record := range file.Records() {
		if record.Name() == "SPORE" {
			break
		}
		switch {
		case record.Name() == "UNIVERSE" && drawing != nil:
			record.Fail("this is a second UNIVERSE record; a terrain has one")
		case record.Name() == "UNIVERSE":
			size = readSize(record, 1)
			row := append(bytes.Repeat([]byte{openGlyph}, size.X), '\n')
			drawing = bytes.Repeat(row, size.Y)
		case record.Name() == "BARRIER" && drawing == nil:
			record.Fail("BARRIER comes before UNIVERSE, which gives the size; move it after that")
		case record.Name() == "BARRIER":
			for _, element := range record.Elements() {
				at := readSquare(element, size)
				drawing[at.Y*(size.X+1)+at.X] = wallGlyph
			}
		}
	}
	if drawing == nil {
		file.FailAt(0, "the file has no UNIVERSE record, so it is neither a terrain nor a world")
	}
	return string(drawing), file.Err()
}
