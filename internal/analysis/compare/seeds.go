package compare

// A Mismatch is a column in which runs of one seed disagree, by more than the way it is printed explains.
// It never decides a verdict, since a correct program may draw other random numbers from a seed.
type Mismatch struct {
	Column            string
	Runs              int     // how many disagree
	Seed              string  // of the first of them
	Reference, Sample float64 // its values
}

func (m *Mismatch) add(seed string, reference, sample float64) {
	if m.Runs == 0 {
		m.Seed = seed
		m.Reference = reference
		m.Sample = sample
	}
	m.Runs++
}

// A pair is a run of the sample, with the reference's run of the same seed.
type pair struct{ reference, sample *Run }

func (s *Sample) bySeed() map[string]*Run {
	runs := make(map[string]*Run, len(s.Runs))
	for i := range s.Runs {
		runs[s.Runs[i].Seed] = &s.Runs[i]
	}
	return runs
}

// matchSeeds compares the runs whose seeds the reference has too: first their
// days, and then every shared column of those that ended on the same day.
func (c *Comparison) matchSeeds(referenceRuns map[string]*Run) {
	days := Mismatch{Column: "days"}
	var pairs []pair
	for i := range c.Sample.Runs {
		run := &c.Sample.Runs[i]
		other := referenceRuns[run.Seed]
		if other == nil || run.Seed == "" {
			continue
		}
		c.Shared++
		if min(other.Days, c.Limit) != min(run.Days, c.Limit) {
			days.add(run.Seed, float64(other.Days), float64(run.Days))
			continue
		}
		c.Equal++
		if c.sameLimit() || c.isDeath(*run) {
			pairs = append(pairs, pair{other, run})
		}
	}
	if days.Runs > 0 {
		c.Mismatches = append(c.Mismatches, days)
	}
	if len(pairs) == 0 {
		return
	}
	shared, _ := c.sharedColumns()
	for _, column := range shared {
		c.matchColumn(column, pairs)
	}
}

// matchColumn notes where the pairs disagree in a column. It assumes that the coarser side
// was rounded or that it was cut short, whichever leaves fewer disagreements.
func (c *Comparison) matchColumn(column sharedColumn, pairs []pair) {
	isAny := func(Run) bool { return true }
	ofA := precisionOf(c.Reference.valuesOf(column.reference, isAny))
	ofB := precisionOf(c.Sample.valuesOf(column.sample, isAny))
	deathsCount := tellsOfDeaths(c.Reference.valuesOf(column.reference, c.isDeath)) &&
		tellsOfDeaths(c.Sample.valuesOf(column.sample, c.isDeath))
	ifRounded := Mismatch{Column: column.name}
	ifTruncated := ifRounded
	compared := false
	for _, p := range pairs {
		a := p.reference.Values[column.reference]
		b := p.sample.Values[column.sample]
		mayBeGap := !p.sample.Survived && !deathsCount && (isPlaceholder(a) || isPlaceholder(b))
		if !isNumber(a) || !isNumber(b) || mayBeGap {
			continue
		}
		compared = true
		roundsAlike, truncatesAlike := couldBeOne(a, b, ofA.unit(a), ofB.unit(b))
		if !roundsAlike {
			ifRounded.add(p.sample.Seed, a, b)
		}
		if !truncatesAlike {
			ifTruncated.add(p.sample.Seed, a, b)
		}
	}
	if compared {
		c.matched++
	}
	fewer := ifRounded
	if ifTruncated.Runs < ifRounded.Runs {
		fewer = ifTruncated
	}
	if fewer.Runs > 0 {
		c.Mismatches = append(c.Mismatches, fewer)
	}
}
