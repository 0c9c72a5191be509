package engine

import (
	"errors"
	"fmt"
	"slices"
)

// check finds the mistakes in a world's description that the tools would otherwise trip over, or hide.
func (m *Model) check() error {
	switch {
	case m.New == nil:
		return errors.New("its New is nil; it must make a world")
	case m.Grid.Width < 1 || m.Grid.Height < 1:
		return fmt.Errorf("its Grid is %d x %d; it must have a cell", m.Grid.Width, m.Grid.Height)
	case len(m.Groups) == 0:
		return errors.New("it has no Groups; describe each kind of thing that View gives")
	}
	taken := []string{"", "seed", "day", "days", "survived", "run", "end"}
	for _, metric := range m.Metrics {
		if slices.Contains(taken, metric.Name) {
			return fmt.Errorf("a metric is called %q, which is empty or another column's name; rename it", metric.Name)
		}
		taken = append(taken, metric.Name)
	}
	named := slices.Concat(m.Headline, m.Species, m.Lacks)
	for _, chart := range m.Charts {
		named = append(named, chart.Metrics...)
	}
	for _, group := range m.Groups {
		if group.Count != "" {
			named = append(named, group.Count)
		}
	}
	for i := range m.Populations {
		named = append(named, m.Populations[i].metrics()...)
	}
	for i := range m.Topics {
		if err := m.Topics[i].check(m); err != nil {
			return err
		}
		named = slices.Concat(named, m.Topics[i].Cycle, m.Topics[i].Coexistence)
	}
	for _, name := range named {
		if m.Metric(name) < 0 {
			return fmt.Errorf("it refers to a metric %q; add that to Metrics", name)
		}
	}
	return nil
}
