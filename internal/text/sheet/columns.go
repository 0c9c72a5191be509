package sheet

import (
	"slices"
	"strings"
	"unicode"
)

// ColumnName reduces a heading to lower-case words joined by _, so that
// "Mean Period" and mean_period are one name.
func ColumnName(heading string) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '.'
	})
	return strings.Join(words, "_")
}

func columnNames(headings []string) []string {
	names := make([]string, len(headings))
	for i, heading := range headings {
		names[i] = ColumnName(heading)
	}
	return names
}

// aliases are the other names that people give the columns.
var aliases = map[string][]string{
	"seed":        {"seeds", "random_seed", "rng_seed", "seed_value", "seed_used"},
	"days":        {"day", "days_survived", "dayssurvived", "survival_days", "days_lived", "num_days", "lifetime", "last_day", "end_day"},
	"survived":    {"survive", "survival", "alive"},
	"mean_period": {"meanperiod", "avg_period", "average_period", "mean_update_period", "period"},
}

// columnsOf finds each column by its heading as written, by its reduced name,
// and by the name that it is an alias of.
func columnsOf(headings, names []string) map[string]int {
	columns := map[string]int{}
	for i, name := range names {
		columns[name] = i
	}
	for name, others := range aliases {
		for _, other := range others {
			if at, ok := columns[other]; ok && !slices.Contains(names, name) {
				columns[name] = at
				break
			}
		}
	}
	for i, heading := range headings {
		columns[heading] = i
	}
	return columns
}

// checkHeader refuses two columns of one name. Headings such as a-b and a_b,
// which only reduce to one name, are told apart as they are written.
func (r *Row) checkHeader(headings []string) error {
	seenHeading := map[string]bool{}
	seenName := map[string]bool{}
	for i, name := range r.header {
		if name == "" {
			continue
		}
		heading := strings.ToLower(headings[i])
		isNeeded := name == r.header[r.columns["seed"]] || name == r.header[r.columns["days"]]
		if seenHeading[heading] || seenName[name] && isNeeded {
			return r.Errorf("two columns are called %s; rename or remove one", name)
		}
		if seenName[name] && !slices.Contains(headings, name) {
			delete(r.columns, name) // it could mean either
		}
		seenHeading[heading] = true
		seenName[name] = true
	}
	return nil
}
