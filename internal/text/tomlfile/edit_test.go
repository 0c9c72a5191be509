package tomlfile

import (
	"strings"
	"testing"
)

var edits = []struct{ text, table, key, want string }{
	{"[p]\na = 1000   # why\nb = 2\n", "p", "A", "[p]\na = 42     # why\nb = 2\n"},
	{"[p]\na=1 # why", "p", "a", "[p]\na=42 # why"},
	{"[P]\na = 1 # why\n\n# next\n[q]\n", "p", "b", "[P]\na = 1 # why\nb = 42\n\n# next\n[q]\n"},
	{"[p] # empty", "p", "b", "[p] # empty\nb = 42"},
	{"x = 1", "p", "b", "x = 1\n\n[p]\nb = 42\n"},
	{"x = '''\n[p]\nb = 1\n'''\n# b = 2\n", "p", "b", "x = '''\n[p]\nb = 1\n'''\n# b = 2\n\n[p]\nb = 42\n"},
	{"[p]\na = [\n 1, # ]\n {z = 2},\n]\nb = 1", "p", "a", "[p]\na = 42\nb = 1"},
	{"p.a = 1\n", "p", "b", "p.a = 1\np.b = 42\n"},
	{"[s]\nMove.w = 5\n", "s.move", "cost", "[s]\nMove.w = 5\nMove.cost = 42\n"},
	{"[S.a]\nw = 5\n", "s.if=", "w", "[S.a]\nw = 5\n\n[S.\"if=\"]\nw = 42\n"},
	{"[z]\n0 = {}\n", "z.0", "x", "[z]\n0 = { x = 42 }\n"},
	{"[z]\n0 = { y = 1 }\n", "z.0", "x", "[z]\n0 = { y = 1, x = 42 }\n"},
	{"z = { a = { y = 1 } }", "z.b", "x", "z = { a = { y = 1 }, b.x = 42 }"},
	{"[ i . 'd' ]\nset = { s.f.n = 0, \"é\" = 1 }", "i.d.set", "s.f.n", "[ i . 'd' ]\nset = { s.f.n = 42, \"é\" = 1 }"},
}

func TestSetChangesOneValueAndNothingElse(t *testing.T) {
	for _, edit := range edits {
		got, err := Set("f", edit.text, strings.Split(edit.table, "."), edit.key, "42")
		if err != nil || got != edit.want {
			t.Errorf("setting %s.%s in %q gave %q, %v; want %q", edit.table, edit.key, edit.text, got, err, edit.want)
		}
	}
	if _, err := Set("f", "p = 1", []string{"p"}, "a", "42"); err == nil {
		t.Error("a number was taken for a table")
	}
}

func TestSetSeesPastAByteOrderMark(t *testing.T) {
	got, err := Set("f", "\ufeff[p]\na = 1\n", []string{"p"}, "a", "42")
	if want := "\ufeff[p]\na = 42\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func FuzzSet(f *testing.F) {
	for _, edit := range edits {
		f.Add(edit.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		edited, err := Set("f", text, []string{"p"}, "a", "42")
		if err != nil {
			return
		}
		if again, err := Set("f", edited, []string{"p"}, "a", "42"); err != nil || again != edited {
			t.Errorf("%q became %q, and then %q, %v", text, edited, again, err)
		}
	})
}
