package table

import (
	"testing"

	"frobworld/engine"
)

func TestFormats(t *testing.T) {
	row := []engine.Value{engine.Int(-7), engine.Bool(true), {}, engine.Mean(1, 8), engine.Text("-min(a,\n\"b\")")}
	for format, want := range map[Format]string{
		CSV:   "a,b,c,d,'=e\n-7,true,,0.1250,\"'-min(a, \"\"b\"\")\"\n",
		TSV:   "a\tb\tc\td\t'=e\n-7\ttrue\t\t0.1250\t\"'-min(a, \"\"b\"\")\"\n",
		JSONL: `{"a":-7,"b":true,"c":null,"d":0.1250,"=e":"-min(a,\n\"b\")"}` + "\n",
	} {
		e := NewEncoder(format, []string{"a", "b", "c", "d", "=e"})
		if got := string(e.Append(e.Header(), row)); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}
