package evolve

import (
	"bufio"
	"image"
	"math"
	"path/filepath"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/photon"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/params"
)

// mostCount is the limit of a count or an id in the original's file. It leaves room to count on.
const mostCount = 1 << 60

// An importer builds a world from the records of one that the original saved.
type importer struct {
	*world // nil until UNIVERSE, and without strains until the first program
	file   *photon.Reader
	name   string
	seen   map[string]bool // the kinds of record so far

	catalog  *params.Catalog
	settings [maxStrains]map[string]string // each strain's values as TOML; nil if it is not enabled

	current      image.Point // of the cell that is next
	universeLine int
	records      []organismRecord // in the file's order
	byID         map[engine.ID]*organism
	energy       int64 // in what has been read
}

// importWorld reads a world that the original saved. It returns nil for a file of any other kind.
func importWorld(catalog *params.Catalog, name string, file *bufio.Reader) (*engine.Imported, error) {
	if !isOriginalFile(file) {
		if strings.EqualFold(filepath.Ext(name), ".evolve") {
			return nil, problem.Errorf(name, "this seems to be a binary world of Evolve 4, and %s", onlyReleased)
		}
		return nil, nil
	}
	text, err := read.NewStream(name, file, nil)
	if err != nil {
		return nil, err
	}
	in := &importer{
		file:    photon.NewReader(name, text),
		name:    name,
		seen:    map[string]bool{},
		catalog: catalog,
		byID:    map[engine.ID]*organism{},
	}
	for record := range in.file.Records() {
		if in.checkKind(record) && in.checkOrder(record) {
			in.readRecord(record)
		}
	}
	in.checkWhole()
	if err := in.file.Err(); err != nil {
		return nil, err
	}
	return in.finish()
}

const onlyReleased = "frob reads only worlds of Evolve 5.0 as released in 2023; " +
	"save its organisms as .kf files in the version that wrote it, and found strains with those"

// checkKind refuses a file of an older version, and one that is not a world.
func (in *importer) checkKind(record photon.Value) bool {
	switch {
	case record.Name() == "EVOLVE_PREFERENCES":
		in.file.FailAt(0, "these are the preferences of Evolve 5.0, and not a world; put such settings in a preset, under [strains.N]")
	case in.file.Declares("STRAIN_OPTIONS", "BONES_MODE"):
		in.file.FailAt(0, "this world is from Evolve 5.0 before its release, of late 2022, and %s; "+
			"for its barriers alone, use --preset evolve --set TERRAIN=%s", onlyReleased, in.name)
	case record.Name() == "UNIVERSE" && !record.Has("AGE") && !record.Has("CURRENT_CELL"):
		in.file.FailAt(0, "this world is from Evolve 4, and %s", onlyReleased)
	}
	return in.file.Err() == nil
}

// essentials are the records that a world has once, each with the one that it must follow.
var essentials = []struct{ name, after string }{
	{"UNIVERSE", ""},
	{"ER", "UNIVERSE"},
	{"STRAIN_OPTIONS", "UNIVERSE"},
	{"KFMO", "STRAIN_OPTIONS"},
	{"STRAIN_OPCODES", "STRAIN_OPTIONS"},
	{"CELL_LIST", "STRAIN_OPCODES"},
}

// checkOrder reports whether a record may come where it does.
func (in *importer) checkOrder(record photon.Value) bool {
	name := record.Name()
	follows := func(earlier string) {
		if earlier != "" && !in.seen[earlier] {
			record.Fail("%s must come after the record %s", name, earlier)
		}
	}
	for _, essential := range essentials {
		if name != essential.name {
			continue
		}
		follows(essential.after)
		if in.seen[name] {
			record.Fail("this is a second %s; a world has one", name)
		}
	}
	switch name {
	case "BARRIER", "ODOR_MAP", "ORGANIC":
		follows("UNIVERSE")
	case "SPORE", "ORGANISM", "CELL":
		follows("STRAIN_OPCODES")
		follows("KFMO")
		if name != "SPORE" && in.seen["CELL_LIST"] {
			record.Fail("%s must come before the record CELL_LIST", name)
		}
	}
	in.seen[name] = true
	return in.file.Err() == nil
}

// readRecord skips a kind that it does not know, as the original does.
func (in *importer) readRecord(record photon.Value) {
	switch record.Name() {
	case "UNIVERSE":
		in.readUniverse(record)
	case "ER":
		in.readGenerator(record)
	case "STRAIN_OPTIONS", "KFMO", "STRAIN_OPCODES":
		in.readStrains(record)
	case "BARRIER":
		for _, element := range record.Elements() {
			in.put(in.freeSquare(element), square{kind: barrier})
		}
	case "ORGANIC":
		for _, element := range record.Elements() {
			in.put(in.freeSquare(element), square{kind: organic, energy: in.amount(element, 1)})
		}
	case "ODOR_MAP":
		in.readOdour(record)
	case "SPORE":
		in.readSpore(record)
	case "ORGANISM":
		in.readOrganism(record)
	case "CELL":
		in.readCell(record)
	case "CELL_LIST":
		in.readOrder(record)
	}
}

// checkWhole refuses a terrain, and a file that ends without a record that it needs.
func (in *importer) checkWhole() {
	if in.seen["UNIVERSE"] && !in.file.Declares("CELL", "X") && !in.seen["STRAIN_OPTIONS"] {
		in.file.FailAt(0, "this is a terrain of Evolve 5.0, and not a world; lay it with --preset evolve --set TERRAIN=%s", in.name)
	}
	for _, essential := range essentials {
		if !in.seen[essential.name] {
			const message = "the file ends without its record %s, so it may have been cut short; copy it again"
			in.file.FailAt(in.file.LastLine(), message, essential.name)
		}
	}
}

// value16 reads a field that holds a value of a program.
func value16(v photon.Value, name string) int16 {
	return int16(v.Int(name, math.MinInt16, math.MaxInt16))
}

// exactly returns a list, which must have so many elements.
func exactly(length int, list photon.Value) photon.Value {
	if list.Len() != length {
		list.Fail("%s has %d entries; it must have %d", list.Name(), list.Len(), length)
	}
	return list
}

func (in *importer) readUniverse(record photon.Value) {
	size := readSize(record, minSide)
	in.world = newWorld(&laws{grid: engine.Grid{Width: size.X, Height: size.Y}}, nil)
	in.wipe()
	in.universeLine = record.Line()
	in.seed = record.Int("SEED", 0, math.MaxUint32)
	in.steps = record.Int("STEP", 0, mostCount)
	in.day = record.Int("AGE", 0, maxDays-1)
	in.lastOrganism = max(record.Int("NEXT_ID", 0, mostCount)-1, 1) // with 0, an empty world would wait for life
	in.born = record.Int("NBORN", 0, mostCount)
	in.died = record.Int("NDIE", 0, mostCount)
	current := record.Field("CURRENT_CELL")
	in.current = offset(value16(current, "X"), value16(current, "Y"))
	in.global = value16(record, "G0")
	in.input.Key = rune(record.Int("KEY", 0, math.MaxInt16))
	in.setMouse(offset(value16(record, "MOUSE_X"), value16(record, "MOUSE_Y")))
	for i, element := range exactly(maxStrains, record.Field("S0")).Elements() {
		in.strainGlobals[i] = value16(element, "V")
	}
}

func (in *importer) readGenerator(record photon.Value) {
	words := int64(len(in.rand.State))
	rear := record.Int("RIDX", 0, words-1)
	in.rand.Rear = uint8(rear)
	if record.Int("FIDX", 0, words-1) != (rear+1)%words {
		record.Fail("FIDX of ER must be %d, the place after RIDX", (rear+1)%words)
	}
	for i, element := range exactly(int(words), record.Field("STATE")).Elements() {
		in.rand.State[i] = uint32(element.Int("VALUE", 0, math.MaxUint32))
	}
	if in.rand.Degenerate() {
		record.Fail("every word of ER is even, which no seed leads to")
	}
}

func (in *importer) readOdour(record photon.Value) {
	for _, run := range record.Elements() {
		start := readSquare(run, in.size)
		length := int(run.Int("LEN", 0, int64(in.size.X-start.X)))
		odour := value16(run, "VALUE")
		for x := range length {
			in.square(start.Add(image.Pt(x, 0))).odour = odour
		}
	}
}

// finish returns the world with a preset that can hold it.
func (in *importer) finish() (*engine.Imported, error) {
	if in.enabled == nil {
		in.settleLaws()
	}
	if err := in.file.Err(); err != nil {
		return nil, err
	}
	foundersEnergy := in.chooseFounders()
	in.energyIn = max(in.energy-foundersEnergy, 0)
	in.energyOut = max(foundersEnergy-in.energy, 0)
	preset, err := in.catalog.Parse(in.name, in.presetText())
	if err != nil {
		return nil, err
	}
	preset.Warnings = append(preset.Warnings, in.departures()...)
	return &engine.Imported{Preset: preset, Seed: max(in.seed, 1), Day: in.day, State: in.Save(nil)}, nil
}
