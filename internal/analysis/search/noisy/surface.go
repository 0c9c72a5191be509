package noisy

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A reading is a mean that was measured at one position, where each setting goes from 0 to 1.
type reading struct {
	position []float64
	mean     float64
	variance float64 // of that mean
}

// A texture says how a response changes from place to place. It is the sum of
// three parts. Integer division makes steps, which a smooth part alone would blur.
type texture struct {
	reach  []float64 // for each setting, over what distance the response stays alike
	smooth float64   // the variance of a part that bends gently,
	rough  float64   // of one that has corners,
	own    float64   // and of one that neighbours do not share at all
}

// covariance adds Matérn's kernel of order 5/2, the exponential kernel and a nugget.
func (t *texture) covariance(a, b []float64) float64 {
	var squares float64
	for i, reach := range t.reach {
		apart := (a[i] - b[i]) / reach
		squares += apart * apart
	}
	if squares == 0 {
		return t.smooth + t.rough + t.own
	}
	distance := math.Sqrt(5 * squares)
	return math.Exp(-distance) * (t.smooth*(1+distance+distance*distance/3) + t.rough)
}

// A surface is a Gaussian process. It guesses a response anywhere from the
// readings around, and says how sure it is.
type surface struct {
	texture
	readings []reading
	level    float64 // the mean of the readings,
	unit     float64 // and their spread, in which the rest is measured
	factor   mat.Cholesky
	weights  mat.VecDense
}

func newSurface(settings int) *surface {
	s := &surface{texture: texture{reach: make([]float64, settings), smooth: 1, rough: 0.1, own: 0.003}}
	for i := range s.reach {
		s.reach[i] = 0.8
	}
	return s
}

// fit takes in the readings. It nudges each number of the texture for as long as that makes them likelier.
func (s *surface) fit(readings []reading) {
	s.readings = readings
	means := make([]float64, len(readings))
	var noise float64
	for i, r := range readings {
		means[i] = r.mean
		noise += r.variance / float64(len(readings))
	}
	level, variance := stat.PopMeanVariance(means, nil)
	s.level = level
	s.unit = math.Sqrt(max(variance, noise))

	best := s.solve()
	best = s.nudge(&s.smooth, 0.1, 30, best)
	best = s.nudge(&s.rough, 1e-4, 30, best)
	best = s.nudge(&s.own, 1e-6, 1, best)
	for i := range s.reach {
		best = s.nudge(&s.reach[i], 0.1, 15, best)
	}
	s.solve()
}

// nudge doubles or halves a number within its bounds, while the likelihood rises above best. It returns the new best.
func (s *surface) nudge(number *float64, least, most, best float64) float64 {
	const worthwhile = 0.2 // a smaller gain is no evidence
	for _, factor := range []float64{2, 0.5} {
		start := *number
		for next := start * factor; next >= least && next <= most; next *= factor {
			kept := *number
			*number = next
			likelihood := s.solve()
			if likelihood < best+worthwhile {
				*number = kept
				break
			}
			best = likelihood
		}
		if *number != start {
			break
		}
	}
	return best
}

// solve weighs the readings under the present texture, and returns the logarithm of their likelihood.
func (s *surface) solve() float64 {
	size := len(s.readings)
	covariances := mat.NewSymDense(size, nil)
	heights := mat.NewVecDense(size, nil)
	for i, a := range s.readings {
		for j, b := range s.readings[:i] {
			covariances.SetSym(i, j, s.covariance(a.position, b.position))
		}
		covariances.SetSym(i, i, s.covariance(a.position, a.position)+a.variance/(s.unit*s.unit))
		heights.SetVec(i, (a.mean-s.level)/s.unit)
	}
	s.factor.Factorize(covariances) // the nugget keeps the matrix positive definite and well conditioned
	s.weights.Reset()
	_ = s.factor.SolveVecTo(&s.weights, heights)
	return -(mat.Dot(heights, &s.weights) + s.factor.LogDet()) / 2
}

// A guess is a mean, with its standard deviation.
type guess struct{ mean, sd float64 }

func (s *surface) guess(position []float64) guess {
	likeness := mat.NewVecDense(len(s.readings), nil)
	for i, r := range s.readings {
		likeness.SetVec(i, s.covariance(position, r.position))
	}
	var solved mat.VecDense
	_ = s.factor.SolveVecTo(&solved, likeness)
	variance := s.covariance(position, position) - mat.Dot(likeness, &solved)
	return guess{
		mean: s.level + s.unit*mat.Dot(likeness, &s.weights),
		sd:   s.unit * math.Sqrt(max(variance, 0)),
	}
}
