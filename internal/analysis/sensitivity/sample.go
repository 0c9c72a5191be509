package sensitivity

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The reasons why a sample may rank nothing.
var (
	ErrTooFewPoints = errors.New("too few points have a value")
	ErrConstant     = errors.New("it is the same in every run that has a value")
	ErrConfounded   = errors.New("the points are too few to tell the settings apart")
)

// spareFreedom is how many more points than unknowns a fit needs.
const spareFreedom = 3

// A Fit is what a sample shows of one factor.
type Fit struct {
	Levels    []Level
	Contrasts []Contrast
}

// FitSample fits the mean of each point as a sum, with a term for each level of each factor.
// So each factor's effects are free of the others'. A factor with three levels has a rise, from the first to
// the last, and a bend, which shows a peak or a trough between them. The fit does not see a
// factor that acts only together with another, nor an effect that averages out within each level.
func FitSample(table Table, factors []Factor) ([]Fit, error) {
	var known []int
	low := math.Inf(1)
	high := math.Inf(-1)
	for point, row := range table {
		if m := Moments(row); m.N > 0 {
			known = append(known, point)
			low = min(low, m.Min)
			high = max(high, m.Max)
		}
	}
	levels, points := allLevels(factors, known)
	fits := make([]Fit, len(factors))
	unknowns := 1
	for i, factor := range factors {
		fits[i] = Fit{Levels: levels[i], Contrasts: factor.contrasts(len(levels[i]))}
		unknowns += len(fits[i].Contrasts)
	}
	switch {
	case len(points) < unknowns+spareFreedom || unknowns == 1:
		return nil, ErrTooFewPoints
	case low == high:
		return nil, ErrConstant
	}
	r, err := regress(table, points, designMatrix(fits, points, unknowns))
	if err != nil {
		return nil, err
	}
	column := 1
	for _, fit := range fits {
		for i := range fit.Contrasts {
			fit.Contrasts[i].Effect = r.effect(column, max(math.Abs(low), math.Abs(high)))
			column++
		}
	}
	return fits, nil
}

// designMatrix has a row for each point, a column of ones, and then a column for
// each contrast. The columns are so scaled that each coefficient is its contrast.
func designMatrix(fits []Fit, points []int, columns int) *mat.Dense {
	design := mat.NewDense(len(points), columns, nil)
	rowOf := map[int]int{}
	for row, point := range points {
		rowOf[point] = row
		design.Set(row, 0, 1)
	}
	column := 1
	for _, fit := range fits {
		for _, contrast := range fit.Contrasts {
			for _, point := range fit.Levels[contrast.Level].Points {
				design.Set(rowOf[point], column, 1)
				if contrast.IsBend {
					design.Set(rowOf[point], column-1, 0.5) // without a bend, the middle has half of the rise
				}
			}
			column++
		}
	}
	return design
}

// A regression is a least-squares fit to the means of some points.
type regression struct {
	weights   mat.Dense // of each point's mean in each coefficient
	means     []float64
	residuals []float64 // of the means, enlarged by as much as the fit follows each point
	within    Table     // each run's part in its point's mean, less that of its point and of its seed
	freedom   float64
}

func regress(table Table, points []int, design *mat.Dense) (*regression, error) {
	rows, columns := design.Dims()
	r := &regression{freedom: float64(rows - columns)}
	var products mat.Dense
	products.Mul(design.T(), design)
	const worstCondition = 1e10
	if mat.Cond(&products, 1) > worstCondition || r.weights.Solve(&products, design.T()) != nil {
		return nil, ErrConfounded
	}
	r.means, r.within = withoutSeeds(table, points)
	var coefficients mat.VecDense
	coefficients.MulVec(&r.weights, mat.NewVecDense(rows, r.means))
	for row, mean := range r.means {
		leverage := mat.Dot(design.RowView(row), r.weights.ColView(row))
		residual := mean - mat.Dot(design.RowView(row), &coefficients)
		r.residuals = append(r.residuals, residual/math.Sqrt(max(1-leverage, 1e-9)))
	}
	return r, nil
}

// withoutSeeds returns the mean of each point, with each seed's luck taken out, and what is then left of each run.
// Where points lack different seeds, it takes some rounds to tell a lucky seed from a good point.
func withoutSeeds(table Table, points []int) (means []float64, within Table) {
	seeds := len(table[0])
	means = make([]float64, len(points))
	for _, point := range points {
		within = append(within, slices.Clone(table[point]))
	}
	const rounds = 5
	column := make([]float64, len(points))
	for round := range rounds + 1 {
		for row, values := range within {
			mean := Moments(values).Mean
			means[row] += mean
			for seed := range values {
				values[seed] -= mean
			}
		}
		for seed := 0; seed < seeds && round < rounds; seed++ {
			for row := range within {
				column[row] = within[row][seed]
			}
			luck := Moments(column).Mean
			for row := range within {
				within[row][seed] -= luck
			}
		}
	}
	for _, values := range within {
		count := float64(Moments(values).N)
		for seed, value := range values {
			values[seed] = value / math.Sqrt(count*max(count-1, 1))
		}
	}
	return means, within
}

// effect returns a coefficient with its interval. Another sample would have other points and other
// seeds, so its variance has a part for each. The points' part comes from how their means scatter about
// the fit. The seeds' part is how much more they disagree about the effect than single runs would make them.
func (r *regression) effect(coefficient int, scale float64) Effect {
	var size, byPoint, byRun, bySeed float64
	var squares, fourths float64 // of the weights
	pulls := make([]float64, len(r.within[0]))
	for row, weight := range r.weights.RawRowView(coefficient) {
		size += weight * r.means[row]
		squares += square(weight)
		fourths += square(square(weight))
		byPoint += square(weight * r.residuals[row])
		for seed, value := range r.within[row] {
			if !math.IsNaN(value) {
				pulls[seed] += weight * value
				byRun += square(weight * value)
			}
		}
	}
	for _, pull := range pulls {
		bySeed += square(pull)
	}
	shared := max(bySeed-byRun, 0)
	variance := byPoint + shared
	if isNegligible(variance, scale) {
		return exactEffect(size, scale, r.freedom)
	}
	// An effect that rests on few of the points has only their freedom.
	pointFreedom := min(max(square(squares)/fourths-1, 1), r.freedom)
	// These are Satterthwaite's degrees of freedom for a sum of two variances.
	seedFreedom := float64(max(len(pulls)-1, 1))
	freedom := square(variance) / (square(byPoint)/pointFreedom + square(shared)/seedFreedom)
	return studentEffect(size, variance, min(freedom, pointFreedom))
}

// exactEffect is for a fit that leaves nothing unexplained, and so gives no interval.
// Each spare point had an even chance, at most, of agreeing with it by luck.
func exactEffect(size, scale, freedom float64) Effect {
	if isNegligible(square(size), scale) {
		return Effect{P: 1}
	}
	return Effect{Size: size, P: math.Pow(2, -freedom)}
}

func square(x float64) float64 { return x * x }
