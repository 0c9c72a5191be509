package stats

import "testing"

// Student's sleep data (1908), with the results that R documents for it.
var (
	drug1 = []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0}
	drug2 = []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
)

func TestStudentsSleepData(t *testing.T) {
	welch, _ := Welch(MomentsOf(drug2), MomentsOf(drug1))
	near(t, "Welch's low end", welch.Low, -3.3654832, 1e-6)
	near(t, "Welch's high end", welch.High, 0.2054832, 1e-6)
	var differences Moments
	for i := range drug1 {
		differences.Add(drug1[i] - drug2[i])
	}
	paired, _ := differences.Interval()
	near(t, "the paired low end", paired.Low, -2.4598858, 1e-6)
	near(t, "the paired high end", paired.High, -0.7001142, 1e-6)
}

// Newcombe (1998), Statistics in Medicine 17:873, table II, method 10.
func TestNewcombe(t *testing.T) {
	for _, c := range []struct {
		b, a      Count
		low, high float64
	}{{Count{56, 70}, Count{48, 80}, 0.0524, 0.3339}, {Count{9, 10}, Count{3, 10}, 0.1705, 0.8090}, {Count{0, 10}, Count{0, 20}, -0.1611, 0.2775}} {
		near(t, "the low end", Newcombe(c.a, c.b).Low, c.low, 5e-5)
		near(t, "the high end", Newcombe(c.a, c.b).High, c.high, 5e-5)
	}
}

func TestFisher(t *testing.T) {
	near(t, "the lady tasting tea", Fisher(Count{3, 4}, Count{1, 4}), 34.0/70, 1e-9)
	near(t, "Fisher's criminal twins", Fisher(Count{2, 17}, Count{10, 13}), 0.0005367, 1e-7)
	near(t, "no successes", Fisher(Count{0, 25}, Count{0, 1000}), 1, 1e-9)
}

// The remission times under 6-MP of Freireich and others (1963), as worked in
// Klein and Moeschberger, Survival Analysis, table 4.1.
func TestKaplanMeier(t *testing.T) {
	var weeks []Lifetime
	for _, w := range []int64{6, 6, 6, 7, 10, 13, 16, 22, 23, -6, -9, -10, -11, -17, -19, -20, -25, -32, -32, -34, -35} {
		weeks = append(weeks, Lifetime{max(w, -w), w < 0})
	}
	curve := KaplanMeier(weeks)
	for i, want := range []float64{1, 0.857, 0.807, 0.753, 0.690, 0.627, 0.538, 0.448} {
		near(t, "the share in remission", curve[i].Share, want, 5e-4)
	}
	near(t, "the low end at 23 weeks", curve[7].Low, 0.188, 5e-4)
	near(t, "the high end at 23 weeks", curve[7].High, 0.680, 5e-4)
	if median, ok := Median(curve); median != 23 || !ok {
		t.Errorf("the median is %d", median)
	}
}

func TestHolm(t *testing.T) {
	got := Holm([]float64{0.01, 0.04, 0.03, 0.005})
	for i, want := range []float64{0.03, 0.06, 0.06, 0.02} {
		near(t, "an adjusted p", got[i], want, 1e-12)
	}
}
