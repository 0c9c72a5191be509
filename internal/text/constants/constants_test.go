package constants_test

import (
	"strings"
	"testing"

	"frobworld/internal/text/constants"
)

// summary lists the constants of a text as NAME=VALUE, with ? for a value that cannot be worked out.
func summary(t *testing.T, text string) string {
	t.Helper()
	definitions, err := constants.Read("file", text)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, d := range definitions {
		if d.Fault != nil {
			d.Value = "?"
		}
		if d.IsConstant {
			found = append(found, d.Name+"="+d.Value)
		}
	}
	return strings.Join(found, " ")
}

func TestWhatIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"((S.8.2)) The frob's table\n\n  A = 50,\t// wide\n  B = -20,  // C = 3\n": "A=50 B=-20",
		"A = 1\nB = 2 # or B = 3\n# C = 4\nD = −5":                                 "A=1 B=2 D=-5",
		"A = 1, B = 2, C = true":                                                   "A=1 B=2 C=true",
		"public static final long A = 25_000L, b = 0x1F; int c = 3;":               "A=25000 b=31",
		"/* A = 1; */ String S = \"B = 2;\"; static final double C = 0.25f;":       "S=? C=0.25",
		"final int A = 7, B = -A / 2,\n C = (A + 1)\n * 2, D = A\n/ 2.0;":          "A=7 B=-3 C=16 D=3.5",
		"enum P { A(5), B(-1);\n P(int v) {} }":                                    "A=5 B=-1",
		"enum { A = 1,\n B = 2 };":                                                 "A=1 B=2",
		"#ifndef H\n#define H\n#include <a.h>\n#define A (-20) /* x */\n#endif":    "A=-20",
		"#define A 1+2\n#define B A*2\n#define C \\\n  4U\n#define D 5":            "A=3 B=5 C=4 D=5",
		"#if 0\n#ifdef X\n#endif\n#define A 1\n#else\n#define A 2\n#endif":         "A=2",
		"if (A == 3 || B >= 4) { C += 1; }":                                        "",
		"A = 25,000,\nB = 0,5\nC = 25 000\nD = 010\nE = 1,\n2 more":                "A=? B=? C=? D=? E=1",
		"A = f(3);\nB = A + 1;\nC = 1 << 3;\nD = (int) 2.5;\nE = 1/0;\nF = 40%\n":  "A=? B=? C=? D=? E=? F=?",
		"A = 5 days,\nB = ,\nC = 1e4;":                                             "A=? B=? C=10000",
		"A = 4E4444;\nB = 1e-4444;\nC = 1e99*1e99*1e99*1e99/3;":                    "A=? B=? C=?",
	} {
		if got := summary(t, text); got != want {
			t.Errorf("%q gives %q; want %q", text, got, want)
		}
	}
}

func TestACommentThatNeverEndsIsRefused(t *testing.T) {
	_, err := constants.Read("file", "A = 1;\n/* B = 2;\nC = 3;")
	if err == nil || !strings.HasPrefix(err.Error(), "file:2: this comment never ends") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("#define A 1+2\nfinal int B = A*(2 - 1), C = 0x1FL; // x\nenum { D(3) }")
	f.Fuzz(func(t *testing.T, text string) {
		definitions, _ := constants.Read("file", text)
		for _, d := range definitions {
			if d.Fault == nil && summary(t, "A = "+d.Value) != "A="+d.Value && len(d.Value) < 100 {
				t.Errorf("%s comes to %s, which does not read back", d.Source, d.Value)
			}
		}
	})
}
