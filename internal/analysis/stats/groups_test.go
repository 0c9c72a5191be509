package stats

import "testing"

// For two groups this is Fisher's paired permutation test. He found p = 0.0527 for Darwin's plants.
func TestGroupsDifferOnDarwinsPlants(t *testing.T) {
	var plants []Observation
	for pot, taller := range []float64{49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48} {
		base := float64(100 * pot)
		plants = append(plants, Observation{Seed: int64(pot), Value: base}, Observation{Seed: int64(pot), Group: 1, Value: base + taller})
	}
	near(t, "the p", GroupsDiffer(plants), 0.0527, 0.01)
}

func TestGroupsDifferWithoutEvidence(t *testing.T) {
	near(t, "the p of nothing", GroupsDiffer(nil), 1, 0)
	near(t, "the p of one seed", GroupsDiffer([]Observation{{Value: 1}, {Group: 1, Value: 900}}), 1, 0)
	var equal, confounded []Observation
	for seed := range int64(100) {
		for group := range 3 {
			equal = append(equal, Observation{Seed: seed, Group: group, Value: 0.1})
			confounded = append(confounded, Observation{Seed: seed, Group: group, Value: 5})
		}
		confounded = append(confounded, Observation{Seed: seed, Stratum: 1, Value: 70})
	}
	near(t, "the p of equal values", GroupsDiffer(equal), 1, 0)
	near(t, "the p where only a stratum differs", GroupsDiffer(confounded), 1, 0)
}

// Where survival is rare, few seeds survive at two points.
func TestGroupsDifferWhenNoSeedIsInTwo(t *testing.T) {
	var survivors []Observation
	for seed := range int64(400) {
		group := int(seed % 2)
		survivors = append(survivors, Observation{Seed: seed, Group: group, Value: float64(seed%7) + float64(2*group)})
	}
	near(t, "the p", GroupsDiffer(survivors), 0, 0.001)
}
