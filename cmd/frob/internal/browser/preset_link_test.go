package browser

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
)

// frozenLink is a link of version 1, which another program packed. Never change it: students keep their links.
var frozenLink = func() string {
	link, err := os.ReadFile("../../../../testdata/page-1/link.txt")
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(link))
}()

var frozenRun = link{
	Source: &Source{"mine.toml", "extends = \"base.toml\" # café\n", map[string]string{"base.toml": "extends = \"course\"\n"}},
	Seed:   "9007199254740993",
}

func TestALinkReadsAsItIsPasted(t *testing.T) {
	s, _ := newTestSession(t)
	written, _ := s.writeLink(linkRequest{*frozenRun.Source, frozenRun.Seed})
	for _, pasted := range []string{frozenLink, written, "<file:///a.html" + frozenLink[:40] + "\r\n " + frozenLink[40:] + ">."} {
		if got, err := s.readLink(pasted); err != nil || !reflect.DeepEqual(got, frozenRun) {
			t.Errorf("%s reads as %+v, %v", pasted, got, err)
		}
	}
	course := s.namedSource("course")
	for pasted, want := range map[string]link{
		"#preset=course&seed=7":           {Source: &course, Seed: "7"},
		"#Preset=Course&amp;seeds=1%3A25": {Source: &course, Seeds: "1:25"},
		"#seed=-007":                      {Seed: "-7"},
	} {
		if got, err := s.readLink(pasted); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads as %+v, %v", pasted, got, err)
		}
	}
	if short, _ := s.writeLink(linkRequest{course, "7"}); short != "#preset=course&seed=7" {
		t.Errorf("the link to a built-in preset is %s", short)
	}
}

var badLinks = map[string]string{
	"lesson.html":                 "names no preset",
	"#presett=course":             "did you mean preset?",
	"#preset=cours":               "did you mean course?",
	"#preset=../mine.toml":        "no built-in preset",
	"#seed=0":                     "0 is not a seed",
	"#seed=1:25":                  "write seeds=1:25",
	"#seed=1&seed=2":              "twice",
	"#seed=%":                     "damaged",
	"#seeds=25:1":                 "runs backwards",
	"#seeds=1:1001":               "may start 1000",
	"#share=2.anything":           "newer frob",
	frozenLink + "&preset=course": "keep one",
	"#share=" + sealLink([]byte(`{"name": "../x.toml", "seed": "1"}`)): "damaged",
}

func TestABadLinkIsNamedForWhatItIs(t *testing.T) {
	s, _ := newTestSession(t)
	for pasted, want := range badLinks {
		if _, err := s.readLink(pasted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", pasted, err)
		}
	}
	for at := len("#share=1."); at < len(frozenLink); at++ {
		if _, err := s.readLink(frozenLink[:at]); !errors.Is(err, errLinkCut) {
			t.Errorf("cut at %d, it gives %v", at, err)
		}
		if _, err := s.readLink(frozenLink[:at] + "~" + frozenLink[at+1:]); err == nil {
			t.Errorf("damage at %d goes unnoticed", at)
		}
	}
}

func TestALinkHasLimits(t *testing.T) {
	s, _ := newTestSession(t)
	var noise strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for noise.Len() < 2*mostLinkLength {
		fmt.Fprintf(&noise, "%x", random.Uint64())
	}
	for _, text := range []string{noise.String(), strings.Repeat(" ", mostUnpacked+1)} {
		if _, err := s.writeLink(linkRequest{mine(text), "1"}); err == nil || !strings.Contains(err.Error(), "too large for a link") {
			t.Errorf("writing %d bytes gives %v", len(text), err)
		}
		if _, err := s.readLink("#share=" + sealLink([]byte(text))); err == nil || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("reading %d bytes gives %v", len(text), err)
		}
	}
}

// FuzzLink also seals its input, since no mutation would get past the checksum.
func FuzzLink(f *testing.F) {
	f.Add(frozenLink)
	f.Add(`{"name": "a.toml", "text": "", "files": {"b": ""}, "seed": "1"}`)
	for pasted := range badLinks {
		f.Add(pasted)
	}
	s := NewSession("test", func(string, []byte) {})
	f.Fuzz(func(t *testing.T, text string) {
		for _, pasted := range []string{text, "#share=" + sealLink([]byte(text))} {
			asked, err := s.readLink(pasted)
			if err != nil || asked.Source == nil || asked.Seed == "" {
				continue
			}
			packed, err := packLink(*asked.Source, asked.Seed)
			if err != nil {
				continue
			}
			if again, err := unpackLink(packed); err != nil || !reflect.DeepEqual(again.Source, asked.Source) {
				t.Errorf("%q does not come back from its own link: %v", pasted, err)
			}
		}
	})
}
