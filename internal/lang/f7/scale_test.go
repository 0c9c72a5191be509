package f7_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"frobworld/internal/lang/f7"
	"frobworld/internal/text/read"
)

// muscles fills half a genome with muscles, and the rest with connections that
// each take the first of them off the list of free inputs.
func muscles(letters int) string {
	const stickAndSource = "ZAAAAABCLQUBCLQUBCLQUYYYYBBCNDGBCLQUBCLQUZ" + "ZAAAAAYYYYBZ" + "ZAAAAAAAAAEAAAAA"
	count := (letters - len(stickAndSource) - 2) / 30
	return stickAndSource + strings.Repeat("AAAAAAAAAFAAAAA", count) + "ZZ" + strings.Repeat("AAAAAAAAAABCNDG", count)
}

// chain stores as many parts as it can, and then joins each to the one before.
func chain(letters int) string {
	count := (letters - 8) / 30
	for count%2 == 0 || count%13 == 0 { // so that adding it takes a last letter through all 26
		count--
	}
	// index spells a number that names part i, and has no tag in it.
	index := func(i int) string {
		for strings.Contains(spell(i), "Z") {
			i += count
		}
		return spell(i)
	}
	var text strings.Builder
	text.WriteString("Z" + strings.Repeat("AAAAABCLQUBCLQUBCLQU", count) + "ZZ" + index(0))
	for i := 1; i < count; i++ {
		text.WriteString(index(i) + index(i-1))
	}
	return text.String()
}

// hardCases each make one list of the decoder as long as it can be.
var hardCases = []struct {
	name      string
	text      func(letters int) string
	threshold f7.Threshold
	summary   string // of the model, at the limit of a file
}{
	{"muscles", muscles, f7.NeverExtend, "2 parts, 1 joint, 34951 neurons and 34950 connections"},
	{"chain", chain, f7.NeverExtend, "34951 parts, 34950 joints, 0 neurons and 0 connections"},
	{"empty sections", func(n int) string { return strings.Repeat("A", n) }, f7.DefaultThreshold, "1 part, 0 joints, 0 neurons and 0 connections"},
	{"uniform", func(n int) string { return f7.Random(n, rand.New(rand.NewPCG(1, 1)).IntN).String() }, f7.DefaultThreshold, ""},
}

func convert(t testing.TB, text string, threshold f7.Threshold) (model *f7.Model, f0 string) {
	genome, err := f7.Parse("test", text)
	if err != nil {
		t.Fatal(err)
	}
	model = f7.Convert(genome, f7.Options{Classes: f7.Classes(), Threshold: threshold})
	return model, model.F0()
}

// Rebuilding a list or a text for each record would show in the bytes allocated,
// which unlike time do not depend on the machine. BenchmarkConvert shows the time.
func TestLargestGenomes(t *testing.T) {
	for _, c := range hardCases {
		var allocated [2]uint64
		var model *f7.Model
		var f0 string
		for i, text := range []string{c.text(read.MaxFile / 8), c.text(read.MaxFile)} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			model, f0 = convert(t, text, c.threshold)
			runtime.ReadMemStats(&after)
			allocated[i] = after.TotalAlloc - before.TotalAlloc
		}
		if allocated[1] > 16*allocated[0] {
			t.Errorf("%s: 8 times the letters took %d bytes, up from %d", c.name, allocated[1], allocated[0])
		}
		if err := validate(f7.Marker + f0); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
		if c.summary != "" && model.Summary() != c.summary {
			t.Errorf("%s: got %s, want %s", c.name, model.Summary(), c.summary)
		}
	}
}

func BenchmarkConvert(b *testing.B) {
	for _, c := range hardCases {
		for _, letters := range []int{read.MaxFile / 16, read.MaxFile} {
			b.Run(fmt.Sprint(c.name, "/", letters), func(b *testing.B) {
				text := c.text(letters)
				for b.Loop() {
					convert(b, text, c.threshold)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*letters), "ns/letter")
			})
		}
	}
}

// The expected means come from another implementation, over 500 genomes of each length.
func TestMeanSizes(t *testing.T) {
	const genomes = 1000
	generator := rand.New(rand.NewPCG(7, 7))
	for _, c := range []struct {
		letters int
		means   [5]float64 // parts, joints, neurons, connections, and the share with no joint
	}{
		{100, [5]float64{1.1, 0.1, 0.3, 0, 0.89}}, {300, [5]float64{1.8, 0.8, 2.2, 1, 0.53}},
		{1000, [5]float64{4.8, 4.2, 10.5, 8.8, 0.04}}, {3000, [5]float64{14.2, 15.7, 36.6, 41.2, 0}},
	} {
		var sums [5]int
		for range genomes {
			m := f7.Convert(f7.Random(c.letters, generator.IntN), f7.Defaults())
			for i, n := range []int{len(m.Parts), len(m.Joints), len(m.Neurons), len(m.Connections), 1 - min(len(m.Joints), 1)} {
				sums[i] += n
			}
		}
		for i, want := range c.means {
			if got, slack := float64(sums[i])/genomes, 0.05+0.12*want; got < want-slack || got > want+slack {
				t.Errorf("%d letters: mean %d is %.2f, want about %.2f", c.letters, i, got, want)
			}
		}
	}
}
