package presets_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"frobworld/internal/analysis/stats"
)

var figures = flag.Bool("figures", false, "measure those figures of docs/variants.md that no frob command prints, which takes some minutes")

// TestTheCookbooksFigures measures on all 300 seeds, and checks that the page says the same.
func TestTheCookbooksFigures(t *testing.T) {
	if !*figures {
		t.Skip("it needs -figures")
	}
	page, err := os.ReadFile("../docs/variants.md")
	if err != nil {
		t.Fatal(err)
	}
	unfolded := strings.Join(strings.Fields(string(page)), " ")
	for _, measure := range []func(*testing.T) []string{seasonFigures, islandFigures, cycleFigures} {
		for _, figure := range measure(t) {
			t.Log(figure)
			if !strings.Contains(unfolded, figure) {
				t.Error("the page does not say that")
			}
		}
	}
}

const cookbookSeeds = 300

// meanOf writes the mean of a value over some runs, with its interval.
func meanOf(runs []history, decimals int, value func(history) float64) string {
	var values stats.Moments
	for _, run := range runs {
		values.Add(value(run))
	}
	interval, _ := values.Interval() // so many runs have one
	return fmt.Sprintf("%.*f (%.*f to %.*f)", decimals, values.Mean, decimals, interval.Low, decimals, interval.High)
}

// shareOf writes how many runs meet a condition, with the interval of their share.
func shareOf(runs []history, meets func(history) bool) string {
	count := int64(len(only(runs, meets)))
	total := int64(len(runs))
	interval := stats.Wilson(count, total)
	return fmt.Sprintf("%d of %d (%s to %s)", count, total, stats.Percent(interval.Low), stats.Percent(interval.High))
}

func only(runs []history, meets func(history) bool) (kept []history) {
	for _, run := range runs {
		if meets(run) {
			kept = append(kept, run)
		}
	}
	return kept
}

func survived(run history) bool { return run.survived }

func seasonFigures(t *testing.T) (figures []string) {
	const year, firstYear, lastYear = 2000, 7, 12
	for _, swing := range []string{"SWING=0", "SWING=200"} {
		runs := only(historiesOf(t, cookbookSeeds, year/2, "seasons", swing), survived)
		for _, dayOfYear := range []int64{year / 2, year} {
			figures = append(figures, meanOf(runs, 0, func(run history) (mean float64) {
				for y := int64(firstYear); y <= lastYear; y++ {
					mean += run.on((y-1)*year+dayOfYear, "frobs") / (lastYear - firstYear + 1)
				}
				return mean
			}))
		}
	}
	return figures
}

func islandFigures(t *testing.T) []string {
	met := historiesOf(t, cookbookSeeds, 5000, "islands")
	apart := historiesOf(t, cookbookSeeds, 5000, "islands", "intervention.meeting.enabled=false")
	bothAlive := only(met, func(run history) bool {
		return run.on(10000, "species.west.count") > 0 && run.on(10000, "species.east.count") > 0
	})
	gapOn := func(day int64) string {
		return meanOf(bothAlive, 1, func(run history) float64 {
			return math.Abs(run.on(day, "species.west.mean_period") - run.on(day, "species.east.mean_period"))
		})
	}
	return []string{
		fmt.Sprintf("the %d runs", len(bothAlive)),
		gapOn(0),
		gapOn(10000),
		shareOf(only(met, survived), hasWinner),
		shareOf(only(apart, survived), hasWinner),
	}
}

func cycleFigures(t *testing.T) []string {
	runs := historiesOf(t, cookbookSeeds, cycleInterval, "predators")
	alone := historiesOf(t, cookbookSeeds, cycleInterval, "predators", "species.hunter.count=0")
	course := only(historiesOf(t, cookbookSeeds, cycleInterval, "course", "MAX_SIMULATION_LENGTH=15000"), survived)
	return []string{
		shareOf(runs, func(run history) bool { return run.final(prey) > 0 && run.final(hunters) > 0 }),
		shareOf(runs, cyclesIn(hunters)),
		shareOf(runs, cyclesIn(prey)),
		shareOf(alone, cyclesIn(prey)),
		shareOf(course, cyclesIn("frobs")),
	}
}
