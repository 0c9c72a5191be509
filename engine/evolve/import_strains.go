package evolve

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/photon"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
)

// This file makes the preset that stands behind a world of the original's.

// importedDays is how long such a world goes on, unless its limits are changed.
const importedDays = 30_000

func (in *importer) set(number int, key string, value int64) {
	in.settings[number][key] = strconv.FormatInt(value, 10)
}

func (in *importer) setText(number int, key, text string) {
	in.settings[number][key] = tomlfile.Quote(text)
}

// readStrains reads one of the three records that have an element for each strain.
func (in *importer) readStrains(record photon.Value) {
	for number, element := range exactly(maxStrains, record).Elements() {
		switch {
		case record.Name() == "STRAIN_OPTIONS" && element.Int("ENABLED", 0, 1) == 1:
			in.settings[number] = map[string]string{"population": "0", "energy": "0"}
			in.setText(number, "name", element.Text("NAME"))
			in.readSettings(number, element, optionFields)
		case in.settings[number] == nil: // the strain is not enabled
		case record.Name() == "KFMO":
			in.readSettings(number, element, mutationFields)
		case record.Name() == "STRAIN_OPCODES":
			in.setText(number, protectedInstructions, strings.Join(readProtected(element), " "))
		}
	}
}

// readSettings holds each number to the bounds of its setting.
func (in *importer) readSettings(number int, element photon.Value, fields []alias) {
	for _, field := range fields {
		if field.setting == "" {
			continue
		}
		least, most := field.bounds()
		value := element.Int(field.name, least, most)
		if field.setting == mergeMode {
			in.setText(number, mergeMode, mergeModes()[value])
		} else {
			in.set(number, field.setting, value)
		}
	}
}

// readProtected returns the protected instructions of a table, which must be in the order that they give it.
func readProtected(element photon.Value) []string {
	all := kforth.OrganismSet()
	count := int(element.Int("NPROTECTED", 0, int64(all.Free()-1)))
	table := element.Field("TABLE")
	var ops []kforth.Op
	for _, entry := range table.Elements() {
		op, ok := all.Find(entry.Text("NAME"))
		if !ok {
			entry.Fail("%q is not an instruction of Evolve 5.0", problem.Excerpt(entry.Text("NAME")))
		}
		ops = append(ops, op)
	}
	names := kforth.OrganismSet(ops[:min(count, len(ops))]...).Names()
	for i, entry := range exactly(len(names), table).Elements() {
		if !strings.EqualFold(entry.Text("NAME"), names[i]) {
			const message = "the table has %s where Evolve 5.0 puts %s; frob cannot number the instructions in another order"
			entry.Fail(message, entry.Text("NAME"), names[i])
		}
	}
	return names[:count]
}

func (in *importer) presetText() string {
	var text strings.Builder
	fmt.Fprintf(&text, "world = 'evolve'\n[params]\nWORLD_WIDTH = %d\nWORLD_HEIGHT = %d\n", in.size.X, in.size.Y)
	fmt.Fprintf(&text, "OVAL_BARRIER = false\nMAX_SIMULATION_LENGTH = %d\nMAX_STEPS = 0\n", min(in.day+importedDays, maxDays))
	for number, settings := range in.settings {
		if settings == nil && number > 0 { // strain 0 would come from the base preset
			continue
		}
		fmt.Fprintf(&text, "[strains.%d]\nenabled = %t\n", number, settings != nil)
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			fmt.Fprintf(&text, "%s = %s\n", key, settings[key])
		}
	}
	return text.String()
}

// settleLaws gives the world its strains, as yet without founders.
func (in *importer) settleLaws() {
	settled, err := in.lawsSoFar()
	if fault, ok := errors.AsType[*problem.Error](err); ok {
		err = fault.Problem // its line is not one of the file
	}
	switch {
	case err != nil:
		in.file.FailAt(0, "its strains do not make a preset: %v", err)
	case settled.enabled == nil:
		in.file.FailAt(0, "no strain is enabled in STRAIN_OPTIONS")
	default:
		in.laws = settled
	}
}

func (in *importer) lawsSoFar() (*laws, error) {
	preset, err := in.catalog.Parse(in.name, in.presetText())
	if err != nil {
		return nil, err
	}
	preset.Partway = true
	return readLaws(preset)
}

// chooseFounders makes the preset one that can also start a new world, and returns the founders' energy.
// The file has no founders, so a few with the program of a strain's oldest organism share what the strain holds.
func (in *importer) chooseFounders() (total int64) {
	var oldest [maxStrains]*organism
	var energies [maxStrains]int64
	for o := range in.living() {
		number := o.strain.number
		energies[number] += int64(o.energy)
		if oldest[number] == nil || o.age > oldest[number].age {
			oldest[number] = o
		}
	}
	found := func(s *strain, program string, population int, energy int64) {
		in.setText(int(s.number), "program", program)
		in.set(int(s.number), "population", int64(population))
		in.set(int(s.number), "energy", energy)
		total += energy
	}
	room := max(min(in.size.X, in.size.Y)/(2*founderSpacing), 1)
	for _, s := range in.enabled {
		if energy := energies[s.number]; energy > 0 {
			found(s, oldest[s.number].program.String(), min(in.population[s.number], room, int(energy)), energy)
		}
	}
	if total == 0 {
		found(in.enabled[0], "main: { }\n", 1, 1)
	}
	return total
}
