package frobworld_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/frobworld"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

// An inventor makes up variants, each twice: for the reference model, and as a preset for the engine.
type inventor struct {
	*rand.Rand
	c         *constants
	overrides []string
	tables    strings.Builder
}

func oneOf[T any](v *inventor, among ...T) T { return among[v.IntN(len(among))] }

func (v *inventor) between(low, high int) int { return low + v.IntN(high-low+1) }

func (v *inventor) write(format string, args ...any) { fmt.Fprintf(&v.tables, format+"\n", args...) }

var (
	grassInputs = []string{"day", "x", "y", "mass", "period", "grass_near", "frobs_near", "rocks_near", "frobs", "grass"}
	frobInputs  = slices.Concat(grassInputs, []string{"age", "generation", "species", "birth_mass", "dna[0]", "dna[7]", "dna[18]"})
	sightInputs = []string{"direction", "sees", "pref", "species", "other_species"}
	cellInputs  = slices.Concat(frobInputs, sightInputs, []string{"other_mass", "other_mass"})
	childInputs = slices.Concat(frobInputs, []string{"locus", "byte", "byte", "byte", "mate_byte", "mate_byte"})
)

// A ruleForm says what a turn rule may read, what it may give, and which of those results let a world thrive.
type ruleForm struct {
	name        string
	inputs      []string
	least, most int
	low, high   int
	in          func(*constants) *rule
}

var ruleForms = []ruleForm{
	{"grass_tax", grassInputs, -1e6, 1e6, -12, 1, func(c *constants) *rule { return &c.grassTax }},
	{"grass_tax", []string{"period"}, -1e6, 1e6, -12, 0, func(c *constants) *rule { return &c.grassTax }},
	{"grass_backoff", grassInputs, 1, 1e5, 1, 300, func(c *constants) *rule { return &c.grassBackoff }},
	{"grass_backoff", []string{"period"}, 1, 1e5, 1, 700, func(c *constants) *rule { return &c.grassBackoff }},
	{"frob_tax", frobInputs, -1e6, 1e6, -1, 4, func(c *constants) *rule { return &c.frobTax }},
	{"move_weight", cellInputs, 1, 1e6, 1, 90, func(c *constants) *rule { return &c.moveWeight }},
	{"move_weight", sightInputs, 1, 1e6, 1, 90, func(c *constants) *rule { return &c.moveWeight }},
	{"meal", cellInputs, 0, 1e9, 0, 60, func(c *constants) *rule { return &c.meal }},
	{"rock_penalty", cellInputs, -1e9, 1e9, -5, 20, func(c *constants) *rule { return &c.rockPenalty }},
	{"hit_penalty", cellInputs, -1e9, 1e9, -5, 30, func(c *constants) *rule { return &c.hitPenalty }},
	{"hit_gain", cellInputs, 0, 1e9, 0, 9, func(c *constants) *rule { return &c.hitGain }},
	{"may_breed", frobInputs, 0, 1, 0, 1, func(c *constants) *rule { return &c.mayBreed }},
	{"inherit", childInputs, 0, 255, 0, 255, func(c *constants) *rule { return &c.inherit }},
	{"mutation_odds", childInputs, 0, 1e6, 0, 9, func(c *constants) *rule { return &c.mutationOdds }},
	{"mutate", childInputs, 0, 255, 0, 255, func(c *constants) *rule { return &c.mutate }},
}

// number returns a formula that never fails. It draws only if it may read more than a table can hold.
func (v *inventor) number(inputs []string, depth int) string {
	if depth == 0 {
		switch input := oneOf(v, inputs...); {
		case v.IntN(6) == 0:
			return oneOf(v, "FROB_HIT_PENALTY", fmt.Sprint(v.IntN(30)))
		case input == "sees" || input == "direction" || strings.HasSuffix(input, "species"):
			return fmt.Sprintf("(%s ? %d : 1)", v.nameTest(input, inputs), v.IntN(50))
		default:
			return input
		}
	}
	first, second := v.number(inputs, depth-1), v.number(inputs, v.IntN(depth))
	switch form := v.IntN(8); {
	case form == 0 && slices.Contains(inputs, "day"):
		return fmt.Sprintf("random(1 + abs(%s))", first)
	case form == 1:
		return fmt.Sprintf("(%s ? %s : %s)", v.condition(inputs, depth-1), first, second)
	case form == 2:
		return fmt.Sprintf("%s(%s, %s)", oneOf(v, "min", "max"), first, second)
	case form == 3:
		return fmt.Sprintf("(%s %s %d)", first, oneOf(v, "/", "%", "*"), v.between(1, 9))
	}
	return fmt.Sprintf("(%s %s %s)", first, oneOf(v, "+", "-"), second)
}

func (v *inventor) nameTest(input string, inputs []string) string {
	names := map[string][]string{"sees": sights, "direction": directions}[input]
	if names == nil {
		if slices.Contains(inputs, "other_species") && v.IntN(3) == 0 {
			return "species == other_species"
		}
		names = []string{"none", "ant", "bee"}
	}
	return fmt.Sprintf("%s %s '%s'", input, oneOf(v, "==", "!="), oneOf(v, names...))
}

func (v *inventor) condition(inputs []string, depth int) string {
	if v.IntN(3) == 0 {
		return fmt.Sprintf("(%s %s %s)", v.condition(inputs, depth), oneOf(v, "&&", "||"), v.condition(inputs, 0))
	}
	return fmt.Sprintf("(%s %s %s)", v.number(inputs, depth), oneOf(v, "<", ">=", "!="), v.number(inputs, 0))
}

// rule returns a rule's text, and the change that it makes to the reference model.
func (v *inventor) rule(form ruleForm) (source string, change func(*constants)) {
	source = fmt.Sprintf("%d + abs(%s) %% %d", form.low, v.number(form.inputs, v.IntN(4)), form.high-form.low+1)
	if len(form.inputs) > 1 && v.IntN(12) == 0 {
		failure := oneOf(v, "1/0", "2000000000", "9223372036854775807 + 1")
		rarely := fmt.Sprintf("pref %% 32 == %d && sees != 'empty'", v.IntN(32))
		if slices.Contains(form.inputs, "day") {
			failure = oneOf(v, failure, "random(0)")
			rarely = fmt.Sprintf("day > %d", v.IntN(v.c.days))
		}
		source = fmt.Sprintf("%s ? %s : %s", rarely, failure, source)
	}
	if form.name == "may_breed" {
		source = fmt.Sprintf("(%s) == 1 || %s", source, v.condition(form.inputs, 1))
	}
	compiled := onMachine(form.name, source, form.least, form.most)
	return source, func(c *constants) {
		*form.in(c) = compiled
		if form.name == "inherit" {
			c.readsMate = strings.Contains(source, "mate_byte")
		}
	}
}

// setting returns one line of a set, and the change that it makes.
func (v *inventor) setting() (line string, change func(*constants)) {
	n := v.between(1, 40)
	switch v.IntN(10) {
	case 0:
		return fmt.Sprint("GRASS_INITIAL_UPDATE_PERIOD = ", n), func(c *constants) { c.grassPeriod = n }
	case 1:
		return fmt.Sprint("FROB_GENESIS_MASS = ", 5*n), func(c *constants) { c.frobMass = 5 * n }
	case 2:
		return fmt.Sprint("GRASS_BIRTH_MASS = ", n), func(c *constants) { c.grassBirthMass = n }
	case 3:
		return fmt.Sprint("FROB_HIT_PENALTY = ", n), func(c *constants) { c.hitLoss = n }
	case 4:
		return fmt.Sprintf("update_period = 'dna[5]%%%d+1'", 7*n), func(c *constants) {
			c.updatePeriod = func(dna []byte) int { return int(dna[5])%(7*n) + 1 }
		}
	case 5:
		return fmt.Sprintf("birth_mass = 'dna[6]/4+%d'", n), func(c *constants) {
			c.birthMass = func(dna []byte) int { return int(dna[6])/4 + n }
		}
	}
	form := oneOf(v, ruleForms...)
	source, change := v.rule(form)
	return fmt.Sprintf("%s = %q", form.name, source), change
}

func (v *inventor) intervention(number int) *intervention {
	day := oneOf(v, 0, v.IntN(v.c.days+1), v.IntN(v.c.days+1)/50*50) // round days make ties
	i := &intervention{day: day, until: v.c.days, lasts: -1, count: -1, percent: 100}
	v.write("[intervention.i%d]\nday = %d", number, i.day)
	sometimes := func(key string, field *int, value int) {
		if v.IntN(3) > 0 {
			*field = value
			v.write("%s = %d", key, value)
		}
	}
	sometimes("every", &i.every, oneOf(v, 50, v.between(20, 300)))
	if i.every > 0 {
		sometimes("until", &i.until, i.day+v.IntN(500))
	}
	verb := v.IntN(7)
	if verb < 3 {
		var line string
		line, i.set = v.setting()
		v.write("set = { %s }", line)
		sometimes("lasts", &i.lasts, oneOf(v, 0, 50, v.IntN(200), v.IntN(200)))
		return i
	}
	var x, y int
	width, height := v.c.width, v.c.height
	sometimes("x", &x, v.IntN(width-1))
	sometimes("y", &y, v.IntN(height-1))
	sometimes("width", &width, v.between(2, 12))
	sometimes("height", &height, v.between(2, 12))
	i.area = image.Rect(x, y, x+width, y+height)
	switch verb {
	case 3:
		i.remove = oneOf(v, "all", "rock", "grass", "frob", "ant", "bee")
		v.write("remove = %q", i.remove)
		sometimes("percent", &i.percent, v.IntN(101))
	case 4:
		for range 30 {
			i.drawing += oneOf(v, "R", "G", "G", "F", "-", " ", "\n")
		}
		i.drawing += "\nG\n"
		v.write("map = %q", i.drawing)
	default:
		i.add = oneOf(v, "rock", "grass", "frob", "ant", "bee")
		v.write("add = %q", i.add)
		sometimes("count", &i.count, v.IntN(20))
		v.chooseDNA(i)
	}
	return i
}

func (v *inventor) chooseDNA(i *intervention) {
	switch way := v.IntN(3); {
	case i.add == "rock" || i.add == "grass":
	case way == 0:
		i.copyLiving = true
		v.write("copy_living = true")
	case way == 1:
		list := ""
		for locus := range 19 {
			i.genome = append(i.genome, byte(v.IntN(256)))
			list += fmt.Sprint(i.genome[locus], ", ")
		}
		v.write("genome = [%s]", list)
	}
}

// randomVariant adds species, dynamic rules and interventions to random laws.
func randomVariant(t *testing.T, chance *rand.Rand) (*engine.Model, *constants, []string) {
	t.Helper()
	v := &inventor{Rand: chance}
	v.c, v.overrides = randomLaws(chance)
	v.c.days = min(v.c.days, 600)
	v.c.wraps = v.IntN(2) == 0
	ants := v.IntN(v.c.frobs + 1)
	v.c.frobs -= ants
	v.c.species = []referenceSpecies{{name: "ant", count: ants}, {name: "bee", fixed: map[int]byte{0: 9, 5: 200}}}
	v.write("extends = 'v1.0'\n[species.ant]\ncount = %d\n[species.bee]\ncount = 0\nDNA_BIRTH_MASS = 9\nDNA_NORTH_GRASS = 200", ants)
	for number := range v.IntN(6) {
		v.c.interventions = append(v.c.interventions, v.intervention(number))
	}
	rules := map[string]string{}
	for range v.IntN(6) {
		form := oneOf(v, ruleForms...)
		source, change := v.rule(form)
		change(v.c)
		rules[form.name] = source
	}
	overrides := v.overrides
	overrides = append(overrides, fmt.Sprint("MAX_SIMULATION_LENGTH=", v.c.days), fmt.Sprint("WORLD_WRAPS=", v.c.wraps),
		fmt.Sprint("INIT_FROBS=", v.c.frobs))
	for name, source := range rules {
		overrides = append(overrides, name+"="+source)
	}
	return testkit.Load(t, writePreset(t, v.tables.String()), overrides...), v.c, append(overrides, v.tables.String())
}

func writePreset(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVariantsAgreeWithTheReferenceModel(t *testing.T) {
	chance := rand.New(rand.NewPCG(11, 2013))
	seen := map[string]int{}
	worlds := testkit.Size(150, 1500)
	for range worlds {
		model, c, settings := randomVariant(t, chance)
		want := checkAgainstReference(t, model, c, int64(chance.Uint64()), settings)
		seen[want.end]++
		if want.births > 100 && want.removed > 0 {
			seen["thriving despite removals"]++
		}
	}
	for _, outcome := range []string{engine.EndLimit, engine.EndExtinct, engine.EndError, "thriving despite removals"} {
		if seen[outcome] < worlds/25 {
			t.Errorf("the outcomes are %v, with too few of %s", seen, outcome)
		}
	}
}

func TestRandomVariantsKeepTheContract(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	for seed := range int64(60) {
		model, _, _ := randomVariant(t, chance)
		worldtest.Contract(t, model, seed+1, frobworld.CheckInvariants)
	}
}
