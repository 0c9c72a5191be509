package diagnose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/stats"
)

const (
	leastVaried   = 4    // a column says nothing unless so many runs are off its commonest value
	runsPerColumn = 3    // with fewer, a group of runs uses only its first columns
	mostlyGiven   = 0.9  // the share of each side's runs that must have a value in a column
	ridge         = 1e-4 // keeps columns that repeat each other from dividing by zero
	leastP        = 1e-300
)

// A misfit measures how unlike two samples are. If the same rules made them, its
// deviance is about chi-squared, with the given degrees of freedom.
type misfit struct {
	deviance float64
	freedom  int
}

func (m *misfit) add(other misfit) {
	m.deviance += other.deviance
	m.freedom += other.freedom
}

// p returns the chance of so great a misfit if the rules are the same.
func (m misfit) p() float64 {
	if m.freedom == 0 {
		return 1
	}
	return distuv.ChiSquared{K: float64(m.freedom)}.Survival(m.deviance)
}

// excess returns the deviance beyond what chance gives on average.
func (m misfit) excess() float64 { return m.deviance - float64(m.freedom) }

// fates are a sample's runs, by how they stood at a day limit. A run is its days, and then its value in each chosen column.
type fates struct {
	survived, died [][]float64
	cutOff         int64
}

func fatesOf(s *compare.Sample, limit int64, columns []string) (f fates) {
	var places []int
	for _, column := range columns {
		places = append(places, slices.Index(s.Columns, column))
	}
	for _, run := range s.Runs {
		row := []float64{float64(min(run.Days, limit))}
		for _, at := range places {
			row = append(row, run.Values[at])
		}
		switch {
		case run.Survived || run.Days > limit:
			row[0] = math.NaN() // programs differ in the day that they give a survivor
			f.survived = append(f.survived, row)
		case run.Stopped:
			f.cutOff++
		default:
			blankPlaceholders(row[1:])
			f.died = append(f.died, row)
		}
	}
	return f
}

// blankPlaceholders empties the values of a run that died, if they are only what a program writes where it has nothing to say.
func blankPlaceholders(values []float64) {
	if slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != -1 && !math.IsNaN(x) }) {
		return
	}
	for i := range values {
		values[i] = math.NaN()
	}
}

func (f fates) survival() stats.Count {
	return stats.Count{K: int64(len(f.survived)), N: int64(len(f.survived) + len(f.died))}
}

// misfitOf sets a file against simulated runs, in all the columns that both have. Survivors and the dead are
// too unlike to be pooled, so there are three independent parts: how many survive, how the dead ended, and how the survivors did.
func misfitOf(file, simulated *compare.Sample) misfit {
	limit := min(file.Limit, simulated.Limit)
	columns := slices.DeleteFunc(slices.Clone(simulated.Columns), func(c string) bool { return !slices.Contains(file.Columns, c) })
	a := fatesOf(file, limit, columns)
	b := fatesOf(simulated, limit, columns)
	total := misfitOfShares(a.survival(), b.survival())
	if a.cutOff+b.cutOff > 0 {
		ofFile := stats.Count{K: a.cutOff, N: int64(len(file.Runs))}
		total.add(misfitOfShares(ofFile, stats.Count{K: b.cutOff, N: int64(len(simulated.Runs))}))
	}
	total.add(misfitOfRows(a.died, b.died))
	if file.Limit == simulated.Limit { // otherwise the survivors were measured on different days
		total.add(misfitOfRows(a.survived, b.survived))
	}
	return total
}

func misfitOfShares(a, b stats.Count) misfit {
	if min(a.N, b.N) == 0 {
		return misfit{}
	}
	z := distuv.UnitNormal.Quantile(min(max(stats.Fisher(a, b), leastP), 1) / 2)
	return misfit{deviance: z * z, freedom: 1}
}

// misfitOfRows is a rank test of all columns at once. It finds how well the best blend of the columns tells
// a file's rows (a) from simulated ones (b). So it sees a column that is out of step with the others,
// even where that column alone looks ordinary.
func misfitOfRows(a, b [][]float64) misfit {
	if len(a) == 0 || len(b) == 0 {
		return misfit{}
	}
	n := len(a) + len(b)
	var scores []float64 // column after column
	columns := 0
	for column := range a[0] {
		ofA := columnOf(a, column)
		ofB := columnOf(b, column)
		if (columns+1)*runsPerColumn > n || !isGiven(ofA) || !isGiven(ofB) {
			continue
		}
		both := slices.Concat(ofA, compare.AsPrinted(ofB, ofA))
		if scored, ok := normalScores(both); ok {
			scores = append(scores, scored...)
			columns++
		}
	}
	if columns == 0 {
		return misfit{}
	}
	share := explainedShare(mat.NewDense(columns, n, scores), len(a))
	size := float64(n-1) - float64(columns+2)/2 // Bartlett's allowance for small samples
	return misfit{deviance: -size * math.Log1p(-share), freedom: columns}
}

func columnOf(rows [][]float64, column int) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row[column]
	}
	return values
}

func isGiven(values []float64) bool {
	given := 0
	for _, x := range values {
		if !math.IsNaN(x) {
			given++
		}
	}
	return float64(given) >= mostlyGiven*float64(len(values))
}

// normalScores turns a column into the quantiles of a normal curve, by rank. They have a sum of 0 and a length of 1.
// An empty value scores as the middle one. It reports false if the column hardly varies.
func normalScores(values []float64) ([]float64, bool) {
	var order []int
	for i, x := range values {
		if !math.IsNaN(x) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	scores := make([]float64, len(values))
	largestTie := 0
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && values[order[end]] == values[order[start]] {
			end++
		}
		score := distuv.UnitNormal.Quantile(float64(start+end+1) / 2 / float64(len(order)+1))
		for _, i := range order[start:end] {
			scores[i] = score
		}
		largestTie = max(largestTie, end-start)
		start = end
	}
	if len(order)-largestTie < leastVaried {
		return nil, false
	}
	moments := stats.MomentsOf(scores)
	for i := range scores {
		scores[i] = (scores[i] - moments.Mean) / math.Sqrt(moments.Squares())
	}
	return scores, true
}

// explainedShare returns the R squared of a regression of "is among the first runs" on the scores, which have a column for each run.
func explainedShare(scores *mat.Dense, first int) float64 {
	measures, runs := scores.Dims()
	var correlations mat.SymDense
	correlations.SymOuterK(1, scores)
	sums := mat.NewVecDense(measures, nil)
	for i := range measures {
		correlations.SetSym(i, i, 1+ridge)
		sums.SetVec(i, mat.Sum(scores.Slice(i, i+1, 0, first)))
	}
	var factors mat.Cholesky
	var blend mat.VecDense
	factors.Factorize(&correlations)     // the ridge makes it positive definite,
	_ = factors.SolveVecTo(&blend, sums) // and well conditioned
	return mat.Dot(sums, &blend) * float64(runs) / float64(first) / float64(runs-first)
}
