package frobworld_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// randomLaws returns the same random parameters and rules twice: as Go for the
// reference model, and as overrides for the engine.
func randomLaws(chance *rand.Rand) (*constants, []string) {
	var overrides []string
	set := func(format string, args ...any) { overrides = append(overrides, fmt.Sprintf(format, args...)) }
	between := func(low, high int) int { return low + chance.IntN(high-low+1) }
	number := func(name string, low, high int) int {
		n := between(low, high)
		set("%s=%d", name, n)
		return n
	}
	reading := func(name string) bool {
		on := chance.IntN(2) == 0
		set("%s=%t", name, on)
		return on
	}
	birthRule := func(name string, least, widest int) func([]byte) int {
		index := between(0, 18)
		divisor := between(1, 9)
		modulus := between(1, widest)
		set("%s=dna[%d]/%d%%%d+%d", name, index, divisor, modulus, least)
		return func(dna []byte) int { return int(dna[index])/divisor%modulus + least }
	}
	taxRule := func(who string, mills, overhead int) rule {
		if chance.IntN(2) == 0 {
			set("%s_tax=%[1]s_MASS_TAX_MILLS*period/1000+%[1]s_FIXED_OVERHEAD", who)
			return func(s situation) int { return mills*s.actor.period/1000 + overhead }
		}
		set("%s_tax=floordiv(%[1]s_MASS_TAX_MILLS*period, 1000)+%[1]s_FIXED_OVERHEAD", who)
		return func(s situation) int { return int(math.Floor(float64(mills*s.actor.period)/1000)) + overhead }
	}

	c := &constants{width: number("WORLD_WIDTH", 3, 30), height: number("WORLD_HEIGHT", 3, 20), days: number("MAX_SIMULATION_LENGTH", 1, 1500)}
	c.turnRules = defaultRules()
	room := (c.width - 2) * (c.height - 2)
	c.frobs = number("INIT_FROBS", 0, (room+3)/4)
	c.rocks = number("INIT_ROCKS", 0, (room-c.frobs)/4)
	c.grasses = number("INIT_GRASSES", 0, room-c.frobs-c.rocks)
	c.rockLoss = number("ROCK_BUMP_PENALTY", -5, 40)
	c.hitLoss = number("FROB_HIT_PENALTY", -5, 30)
	c.frobMass = number("FROB_GENESIS_MASS", 1, 200)
	c.odds = number("DNA_MUTATION_ODDS_PER_BYTE", 0, 12)
	c.grassMass = number("GRASS_GENESIS_MASS", 1, 50)
	c.grassBirthMass = number("GRASS_BIRTH_MASS", 1, 50)
	c.grassPercent = number("GRASS_BIRTH_PERCENT", 0, 100)
	c.grassPeriod = number("GRASS_UPDATE_PERIOD", 1, 16)
	c.crowdLimit = number("GRASS_CROWD_LIMIT", 0, 5)
	c.uncapped = reading("EATING_IS_UNCAPPED")
	c.birthNeedsMeal = reading("BIRTH_NEEDS_MEAL")
	c.splitsAtBirthMass = reading("GRASS_SPLITS_AT_BIRTH_MASS")
	c.birthMass = birthRule("birth_mass", between(1, 40), 200)
	c.birthPercent = birthRule("birth_percent", 0, 101)
	c.updatePeriod = birthRule("update_period", between(1, 5), 70)
	c.frobTax = taxRule("frob", number("FROB_MASS_TAX_MILLS", -50, 200), number("FROB_FIXED_OVERHEAD", -1, 3))
	c.grassTax = taxRule("grass", number("GRASS_MASS_TAX_MILLS", -2000, 100), number("GRASS_FIXED_OVERHEAD", -1, 2))

	sharpness := between(0, 3)
	set("move_weight=pref*pref*%d/7+1", sharpness)
	c.moveWeight = func(s situation) int { return s.pref()*s.pref()*sharpness/7 + 1 }
	longest := number("GRASS_MAX_UPDATE_PERIOD", 1, 300)
	c.grassBackoff = func(s situation) int { return min(2*s.actor.period, longest) }
	if chance.IntN(2) == 0 {
		set("grass_backoff=(period*3+1)%%GRASS_MAX_UPDATE_PERIOD+1")
		c.grassBackoff = func(s situation) int { return (s.actor.period*3+1)%longest + 1 }
	}
	return c, overrides
}

// summary computes every column the slow way. A mean of nothing is NaN.
func (r *reference) summary() map[string]float64 {
	var frobs []*thing
	grass := 0
	for _, row := range r.grid {
		for _, t := range row {
			if t != nil && t.kind == 'F' {
				frobs = append(frobs, t)
			} else if t != nil && t.kind == 'G' {
				grass++
			}
		}
	}
	mean := func(of func(*thing) float64) (sum float64) {
		for _, f := range frobs {
			sum += of(f)
		}
		return sum / float64(len(frobs))
	}
	period := mean(func(f *thing) float64 { return float64(f.period) })
	s := map[string]float64{
		"mean_period":        period,
		"sd_period":          math.Sqrt(mean(func(f *thing) float64 { return math.Pow(float64(f.period)-period, 2) })),
		"mean_rate":          mean(func(f *thing) float64 { return 1 / float64(f.period) }),
		"mean_birth_mass":    mean(func(f *thing) float64 { return float64(r.birthMass(f.dna)) }),
		"mean_birth_percent": mean(func(f *thing) float64 { return float64(r.birthPercent(f.dna)) }),
		"diversity": mean(func(f *thing) float64 {
			differences := 0
			for _, other := range frobs {
				for i := range f.dna {
					differences += bits.OnesCount8(f.dna[i] ^ other.dna[i])
				}
			}
			return float64(differences) / float64(max(len(frobs)-1, 1))
		}),
		"frob_mass": 0,
	}
	for _, f := range frobs {
		s["frob_mass"] += float64(f.mass)
	}
	for k, name := range []string{"empty", "rock", "grass", "frob"} {
		s["pref_"+name] = mean(func(f *thing) float64 {
			return float64(int(f.dna[3+k])+int(f.dna[7+k])+int(f.dna[11+k])+int(f.dna[15+k])) / 4
		})
	}
	for name, n := range map[string]int{
		"days": r.today, "frobs": len(frobs), "grass": grass, "events": r.events, "births": r.births, "meals": r.meals,
		"deaths_starved": r.starved, "deaths_rock": r.bumped, "deaths_hit": r.hit, "generations": r.generations, "peak_frobs": r.peak,
		"deaths_removed": r.removed,
	} {
		s[name] = float64(n)
	}
	return s
}

func TestEngineAgreesWithTheReferenceModel(t *testing.T) {
	chance := rand.New(rand.NewPCG(2013, 351))
	survivors := 0
	worlds := testkit.Size(150, 500)
	for range worlds {
		c, overrides := randomLaws(chance)
		model := testkit.Load(t, "v1.0", overrides...)
		seed := int64(chance.Uint64())
		want := checkAgainstReference(t, model, c, seed, overrides)
		if want.end == engine.EndLimit && want.births > 100 {
			survivors++
		}
	}
	if survivors < worlds/5 {
		t.Errorf("only %d of the random worlds thrived, which tests too little", survivors)
	}
}

// A chronicle is a lineage as text.
type chronicle []string

func (c *chronicle) Born(id engine.ID, parents [2]engine.ID, day int64, _ []engine.Value) {
	*c = append(*c, fmt.Sprint(id, " is born to ", parents, " on day ", day))
}

func (c *chronicle) Died(id engine.ID, day int64) {
	*c = append(*c, fmt.Sprint(id, " dies on day ", day))
}
func (c *chronicle) Hold(engine.ID)    {}
func (c *chronicle) Release(engine.ID) {}

// checkAgainstReference runs a seed both ways, and compares the ends, the rows, the maps and the lineages.
func checkAgainstReference(t *testing.T, model *engine.Model, c *constants, seed int64, settings []string) *reference {
	t.Helper()
	var lineage chronicle
	world := model.New()
	world.(engine.Breeder).Register(&lineage)
	world.Reset(seed)
	status := world.Advance(model.Days, math.MaxInt)
	c.lineage = new(chronicle)
	want := runReference(c, seed, new(intrusiveHeap))
	survived := want.end == engine.EndLimit && want.alive > 0
	if status.End != want.end || status.Survived != survived || !strings.Contains(status.Fault, want.failedRule) {
		t.Fatalf("seed %d with %q: the run ends as %+v, want %s %s", seed, settings, status, want.end, want.failedRule)
	}
	row := testkit.Row(model, world, seed)
	for column, value := range want.summary() {
		got, err := strconv.ParseFloat(row[column], 64)
		if (err != nil) != math.IsNaN(value) || math.Abs(got-value) > 0.000051 {
			t.Fatalf("seed %d with %q: %s is %q, want %v", seed, settings, column, row[column], value)
		}
	}
	things := world.View(engine.Sight{Area: model.Grid.Bounds()}, nil)
	for _, seen := range things {
		if there := want.grid[seen.Y][seen.X]; there == nil || rune(there.kind) != model.Groups[seen.Group].Glyph {
			t.Fatalf("seed %d with %q: the maps differ at %d, %d", seed, settings, seen.X, seen.Y)
		}
	}
	if wanted := len(want.thingsIn(model.Grid.Bounds())); len(things) != wanted {
		t.Fatalf("seed %d with %q: the map has %d things, want %d", seed, settings, len(things), wanted)
	}
	if !slices.Equal(lineage, *c.lineage) {
		t.Fatalf("seed %d with %q: the lineages differ", seed, settings)
	}
	return want
}
