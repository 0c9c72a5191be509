package explain

import (
	"cmp"
	"fmt"
	"strings"

	"frobworld/internal/draw/paint"
)

// noSpecies stands for the creatures that belong to none of the species.
const noSpecies = "no species"

// contest names the species that did best among the living, and says how each did.
func (r *result) contest() (verdict, standings string) {
	if len(r.model.Species) < 2 {
		return "", ""
	}
	var all []share
	var sentences []string
	for _, metric := range r.model.Species {
		all = append(all, share{r.count(metric), r.speciesName(metric)})
		last := lastPositive(r.curves.Values[metric])
		if r.count(metric) == 0 && last >= 0 && last+1 < len(r.curves.Days) {
			day := paint.Commas(r.curves.Days[last+1])
			sentences = append(sentences, fmt.Sprintf("By day %s, %s had died out.", day, r.speciesName(metric)))
		}
	}
	if len(r.model.Populations) == 1 {
		all = append(all, share{r.count(r.model.Populations[0].Count) - total(all), noSpecies})
	}
	living := ranked(all)
	switch {
	case len(living) == 0:
		return "", strings.Join(sentences, " ")
	case living[0].phrase == noSpecies: // none of the rivals has won
	case len(living) == 1:
		verdict = living[0].phrase + " won"
	case living[0].amount > living[1].amount:
		verdict = living[0].phrase + " came out ahead"
	default:
		verdict = "the lead is shared"
	}
	for i := range living {
		living[i].phrase = "of " + living[i].phrase
	}
	return verdict, strings.Join(append(sentences, "Left alive: "+list(living)+"."), " ")
}

// lastSpecies names the species that outlived the others, if the curves can tell.
func (r *result) lastSpecies() string {
	var spans []share
	for _, metric := range r.model.Species {
		spans = append(spans, share{int64(lastPositive(r.curves.Values[metric]) + 1), r.speciesName(metric)})
	}
	spans = ranked(spans)
	if len(spans) < 2 || spans[0].amount == spans[1].amount {
		return ""
	}
	return "The last to go was " + spans[0].phrase + "."
}

func (r *result) speciesName(metric string) string {
	return cmp.Or(r.model.Metrics[r.model.Metric(metric)].Label, metric)
}
