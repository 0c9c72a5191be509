package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/analysis/search/noisy"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
)

// A goal is what is wanted of one column.
type goal struct {
	noisy.Goal
	response summary.Response
}

// flagOf names the flag that asks for each aim.
var flagOf = map[noisy.Aim]string{noisy.Hit: "--target", noisy.Maximize: "--maximize", noisy.Minimize: "--minimize"}

// flag returns the goal as a command line has it.
func (g goal) flag() string {
	text := flagOf[g.Aim] + " " + g.response.Name
	if g.Aim == noisy.Hit {
		text += "=" + strconv.FormatFloat(g.Target, 'f', -1, 64)
	}
	return text
}

// readGoals reads the goals of the request. The settings must be known.
func (s *Search) readGoals() ([]goal, error) {
	request := &s.request
	textsByAim := [][]string{noisy.Hit: request.Targets, noisy.Maximize: request.Maximize, noisy.Minimize: request.Minimize}
	var goals []goal
	for aim, texts := range textsByAim {
		for _, text := range texts {
			g, err := s.parseGoal(noisy.Aim(aim), text)
			if err == nil && slices.ContainsFunc(goals, func(earlier goal) bool { return earlier.response.Name == g.response.Name }) {
				err = fmt.Errorf("%s has two goals; leave one out", g.response.Name)
			}
			if err != nil {
				return nil, problem.Errorf(flagOf[noisy.Aim(aim)]+" "+problem.Excerpt(text), "%w", err)
			}
			goals = append(goals, g)
		}
	}
	switch {
	case len(goals) == 0:
		return nil, problem.Errorf("", "nothing says what to look for; give --target survived=0.6, --maximize COLUMN or --minimize COLUMN")
	case len(goals) > 1 && len(goals) > len(request.Targets):
		return nil, problem.Errorf("", "a search has either targets, or one column to maximize or minimize; give only one of those")
	}
	return goals, nil
}

func (s *Search) parseGoal(aim noisy.Aim, text string) (goal, error) {
	name, value, hasValue := tomlfile.CutAssignment(text)
	response, err := summary.FindResponse(s.model, name)
	if err != nil {
		return goal{}, err
	}
	g := goal{Goal: noisy.Goal{Aim: aim, IsShare: response.IsShare()}, response: response}
	switch {
	case aim == noisy.Hit && strings.TrimSpace(value) == "":
		return g, fmt.Errorf("the target has no value; write %s=NUMBER", response.Name)
	case aim != noisy.Hit && hasValue:
		return g, fmt.Errorf("this flag takes a column alone; for a value, write --target %s", text)
	case aim != noisy.Hit:
		return g, nil
	}
	g.Target, err = parseTarget(strings.TrimSpace(value), response)
	if err != nil {
		return g, err
	}
	return g, s.checkTarget(g.Target, response)
}

// parseTarget reads a number, or for a share also a percentage.
func parseTarget(text string, response summary.Response) (float64, error) {
	const places, one = 6, 1e6
	digits, isPercent := strings.CutSuffix(text, "%")
	if isPercent && !response.IsShare() {
		return 0, fmt.Errorf("%s is not a share of the runs, so its target cannot be a percentage; leave out the %%", response.Name)
	}
	units, err := number.Fixed(strings.TrimSpace(digits), places)
	if isPercent {
		return float64(units) / (100 * one), err
	}
	return float64(units) / one, err
}
