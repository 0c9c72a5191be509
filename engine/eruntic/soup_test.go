package eruntic

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/params"
)

// A stage is a world of 10 x 10 with one animal at 5, 5, facing east with 50 energy.
type stage struct {
	*world
	me *animal
}

// The places round the animal, by direction code.
const (
	own    = 55
	ahead  = 56 // 1
	right  = 65 // 3
	behind = 54 // 5
)

func newStage(t *testing.T, program string, overrides ...string) *stage {
	definition := Definition()
	preset, err := (&params.Catalog{Schemas: []*params.Schema{&definition.Schema}, Builtins: []fs.FS{os.DirFS("../../presets")}}).Load("eruntic")
	if err == nil {
		preset, err = preset.With(append(overrides, "region.world.rocks=0", "region.world.animals=0", "region.world.plant_every_cell=false", "EXISTENCE_COST=0")...)
	}
	if err != nil {
		t.Fatal(err)
	}
	model, err := definition.Build(preset)
	programs, _, failure := parsePrograms(program, 10, 200)
	if err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	s := &stage{world: model.New().(*world)}
	s.Reset(1)
	s.me = s.add(own, 50, programs[0])
	s.me.heading = 2
	return s
}

func (s *stage) add(at int32, energy int64, program ...tree) *animal {
	if program == nil {
		program = []tree{{7}}
	}
	s.create(at, program[0], nil, nil)
	a := s.animals[len(s.animals)-1]
	a.energy = energy * one
	return a
}

// calls gives the animal some turns, and returns each call with its result.
func (s *stage) calls(turns int) string {
	var calls []string
	for range turns {
		s.turn(s.me)
		calls = append(calls, soup[s.last.atom].name+":"+spaced([]digit{s.last.result}))
	}
	return strings.Join(calls, " ")
}

// A soupCase runs a program for as many turns as its want has calls.
type soupCase struct {
	program, want string
	energy        float64 // afterwards
	before        func(*stage)
	after         func(*stage) bool
}

func soupCases() []soupCase {
	food := func(s *stage) {
		s.cells[own].plant = 7 * one
		s.addCorpse(own, one/2)
		s.addCorpse(own, one)
	}
	pair := func(s *stage) { s.add(own, 40); s.add(own, 15); s.add(own, 15) }
	var twin engine.Rand
	twin.Seed(3)
	cases := []soupCase{
		{"(move)", "move:1 move:0", 49, func(s *stage) {
			s.cells[ahead+1].rock = 9 * one
			s.cells[ahead+1].plant = 9 * one
			s.cells[ahead+1].corpse = 1.5 * one
		}, func(s *stage) bool { return s.me.cell == ahead }},
		{"(eat-veg)", "eat-veg:1 eat-veg:1 eat-veg:0", 57, food, func(s *stage) bool { return s.cells[own].plant == 0 }},
		{"(eat-meat)", "eat-meat:1 eat-meat:1 eat-meat:0", 80, food, func(s *stage) bool { return s.cells[own].corpse == 0 }},
		{"(eat-meat)", "eat-meat:1 eat-meat:0", 100, func(s *stage) { food(s); s.me.energy = 95 * one }, func(s *stage) bool { return slices.Equal(s.cells[own].corpses, []int64{one / 4, one}) }},
		{"(attack)", "attack:1 attack:2", 48, pair, func(s *stage) bool { return s.animals[2].dead && !s.animals[3].dead && s.cells[own].corpse == one }},
		{"(attack)", "attack:0", 50, nil, nil},
		{"(mate)", "mate:1 mate:1 mate:0", 10, pair, func(s *stage) bool { return s.me.dead && s.animals[4].generation == 1 && s.animals[4].energy == 20*one }},
		{"(mate)", "mate:0", 50, nil, nil},
		{"(prog3 (turn 3) (turn 9) (turn 0))", "turn:3 turn:9 turn:0 prog3:0", 50, nil, func(s *stage) bool { return headingNames[s.me.heading] == "south" }},
		{"(drop-marker 4)", "drop-marker:1 drop-marker:0", 50, func(s *stage) {
			s.cells[own].rock = 9 * one
			s.cells[own].plant = 9 * one
		}, func(s *stage) bool { return s.markersSize(s.cells[own].marks[4]) == one }},
		{"(raise-flag 6)", "raise-flag:6", 50, nil, func(s *stage) bool { return s.me.flag == 6 && s.me.seenUntil[flagging] == 10 }},
		{"(pretend 4)", "pretend:4", 50, pair, func(s *stage) bool { return s.me.seenUntil[attacking] == 10 && s.events[attackEvent] == 0 }},
		{"(attacked)", "attacked:1", 40, func(s *stage) { s.attack(s.add(own, 90), 0); s.day = 9 }, nil},
		{"(attacked)", "attacked:0", 40, func(s *stage) { s.attack(s.add(own, 90), 0); s.day = 10 }, nil},
		{"(prog2 (my-energy) (my-age))", "my-energy:9 my-age:3 prog2:3", 100, func(s *stage) {
			s.me.energy = 100 * one
			s.me.age = 350
		}, nil},
		{"(store 2 (plus (retrieve 2) 7))", "retrieve:0 plus:7 store:0 retrieve:7 plus:4 store:7", 50, nil, nil},
		{"(minus 2 5)", "minus:7", 50, nil, nil},
		{"(random-digit)", fmt.Sprintf("random-digit:%d random-digit:%d", twin.Below(10), twin.Below(10)), 50, func(s *stage) { s.rand.Seed(3) }, nil},
		{"(turn (if= 2 2 (plus 1 2) (move)))", "if=:1 plus:3 turn:3 if=:1", 50, nil, nil},
		{"(turn (if< 2 2 (move) 8))", "if<:0 turn:8 if<:0", 50, nil, nil},
		{"(turn (while< (retrieve 0) 1 (store 0 5)))", "retrieve:0 while<:1 store:0 retrieve:5 while<:0 turn:0", 50, nil, nil},
		{"(while= 1 1 2)", "while=:1 while=:1", 50, nil, nil},
		{"3", "0:0 0:0", 50, nil, nil},
		{"(find-any-flag)", "find-any-flag:5", 49.95, func(s *stage) {
			s.add(ahead, 1)
			s.add(behind, 1).flag = 2
			s.me.flag = 1
		}, nil},
	}
	for action, want := range map[string]struct {
		before func(*stage)
		energy float64
	}{"move": {nil, 49.5}, "eat-veg": {food, 55}, "eat-meat": {food, 70}, "attack": {pair, 49}, "mate": {pair, 30}} {
		for _, form := range []string{"(prog2 (X-if= 1 2) (X-if= 2 2))", "(prog2 (X-if< 2 2) (X-if< 1 2))"} {
			name := action + form[9:13]
			cases = append(cases, soupCase{strings.ReplaceAll(form, "X", action), name + ":0 " + name + ":1", want.energy, want.before, nil})
		}
	}
	// Each sensor finds two here, three to the right and one everywhere else but behind.
	for sensor, put := range map[string]func(s *stage, at int32){
		"rock":     func(s *stage, at int32) { s.cells[at].rock += one },
		"plant":    func(s *stage, at int32) { s.cells[at].plant += one * 9 / 10 },
		"corpse":   func(s *stage, at int32) { s.addCorpse(at, one) },
		"animal":   func(s *stage, at int32) { s.add(at, 1) },
		"marker 4": func(s *stage, at int32) { s.addMarker(marker{at, 4, 0}); s.addMarker(marker{behind, 5, 0}) },
		"flag 4": func(s *stage, at int32) {
			s.add(at, 1).flag = 4
			s.me.flag = 4
		},
		"action 4": func(s *stage, at int32) { s.show(s.add(at, 1), 4); s.show(s.add(behind, 1), 5) },
	} {
		name, argument, _ := strings.Cut(sensor, " ")
		program := strings.NewReplacer("X", name, "N", argument).Replace("(prog3 (X-here N) (X-max N) (X-min N))")
		cases = append(cases,
			soupCase{program, strings.ReplaceAll("X-here:0 X-max:9 X-min:9", "X", name), 49.85, nil, nil},
			soupCase{program, strings.ReplaceAll("X-here:2 X-max:3 X-min:5", "X", name), 49.85, func(s *stage) {
				for _, at := range append([]int32{own, own, right, right}, s.cells[own].around[:]...) {
					if at != behind {
						put(s, at)
					}
				}
			}, nil})
	}
	return append(cases, soupCase{"(prog3 (space-here) (space-max) (space-min))", "space-here:9 space-max:1 space-min:3", 49.85, func(s *stage) { s.cells[right].rock = 5 * one }, nil})
}

func TestEverySoupFunction(t *testing.T) {
	var tested string
	for _, c := range soupCases() {
		s := newStage(t, c.program)
		if c.before != nil {
			c.before(s)
		}
		got := s.calls(len(strings.Fields(c.want)))
		tested += " " + c.want
		if got != c.want || s.me.energy != int64(c.energy*one+0.5) || c.after != nil && !c.after(s) {
			t.Errorf("%s: got %s, leaving %s energy; want %s, %v, and its effect", c.program, got, decimal(s.me.energy), c.want, c.energy)
		}
	}
	page, err := os.ReadFile("../../docs/eruntic.md")
	for _, a := range soup[digits:] {
		stem := strings.TrimSuffix(strings.TrimSuffix(a.name, "-if="), "-if<")
		if family, _, _ := strings.Cut(stem, "-"); !strings.Contains(tested, " "+a.name+":") || !strings.Contains(string(page), "`"+family) {
			t.Errorf("%s has no test, or is not in the manual (%v)", a.name, err)
		}
	}
}

func TestAFunctionsOwnPriceWins(t *testing.T) {
	s := newStage(t, "(prog2 (move) (move-if= 1 1))", "soup.move-if=.cost=3", "soup.prog2.cost=0.25")
	s.calls(3)
	if s.me.energy != 46.25*one {
		t.Errorf("it has %s energy", decimal(s.me.energy))
	}
}

func TestLitterDecays(t *testing.T) {
	s := newStage(t, "0", "REPOPULATE_BELOW=0", "IMMIGRANT_EVERY=0")
	s.addMarker(marker{own, 1, 0})
	s.addCorpse(own, one)
	for day, want := range [][3]int64{{10, one / 2, 0.9 * one}, {20, 0, 0.8 * one}, {100, 0, 0}} {
		s.Advance(want[0], 1000)
		if s.markersSize(s.cells[own].allMarks) != want[1] || s.cells[own].corpse != want[2] {
			t.Errorf("check %d: the cell is %+v", day, s.cells[own])
		}
	}
}

func TestBadPrograms(t *testing.T) {
	for text, want := range map[string]struct {
		line  int
		cause string
	}{
		"; nothing":                           {1, "no program"},
		"(move)\n(prog2 (move)\n (turn 1)":    {2, "the ( of prog2 is never closed"},
		"(move)\n\n(move))":                   {3, "closes nothing"},
		"(prog2 1\n(eat-vge))":                {2, "unknown function eat-vge; did you mean eat-veg?"},
		"\n(turn\n1 2)":                       {2, "turn takes 1 argument, not 2"},
		"(turn 10)":                           {1, "10 is not a digit"},
		"(turn move)":                         {1, "write (move)"},
		"((move))":                            {1, "name of a function"},
		"(turn (turn (turn (turn\n(move)))))": {2, "too deep"},
		"(prog3 (plus 1 2) (plus 1 2) 3)":     {1, "MAX_PROGRAM_NODES"},
	} {
		if _, line, err := parsePrograms(text, 4, 7); err == nil || line != want.line || !strings.Contains(err.Error(), want.cause) {
			t.Errorf("%q: got line %d, %v; want %v", text, line, err, want)
		}
	}
}

func TestProgramsSurviveWritingAndCrossover(t *testing.T) {
	s := newStage(t, "0")
	parent := slices.Clone(s.randomProgram())
	for range 2000 {
		partner := slices.Clone(s.randomProgram())
		if depth, _ := partner.depth(0); depth < 2 || depth > 4 {
			t.Fatalf("a random program of depth %d", depth)
		}
		parent = slices.Clone(s.crossover(parent, partner))
		text, _ := parent.format(0)
		if read, _, err := parsePrograms(strings.ToUpper(text), 10, 200); err != nil || len(read) != 1 || !slices.Equal(read[0], parent) {
			t.Fatalf("%v, reading back:\n%s", err, text)
		}
	}
}
