package browser

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

const (
	mostLinkRuns = 1000 // a link starts its batch unasked
	linkExample  = "#preset=course&seed=7"
)

var linkKeys = []string{"preset", "seed", "seeds", "share"}

// A link is what the fragment of an address asks for.
type link struct {
	Source *Source `json:"source,omitempty"` // nil for the lesson's
	Seed   string  `json:"seed,omitempty"`
	Seeds  string  `json:"seeds,omitempty"` // LO:HI, of a batch
}

// readLink takes a whole address, or its fragment with the #.
func (s *Session) readLink(address string) (link, error) {
	fields, err := linkFields(address)
	if err != nil {
		return link{}, err
	}
	var asked link
	if packed, ok := fields["share"]; ok {
		if asked, err = unpackLink(packed); err != nil {
			return link{}, err
		}
	}
	if name, ok := fields["preset"]; ok {
		if asked.Source != nil {
			return link{}, errors.New("it has both share and preset; keep one")
		}
		if asked.Source, err = s.linkedPreset(name); err != nil {
			return link{}, err
		}
	}
	if text, ok := fields["seed"]; ok {
		if asked.Seed, err = linkedSeed(text); err != nil {
			return link{}, err
		}
	}
	if text, ok := fields["seeds"]; ok {
		if asked.Seeds, err = linkedSeeds(text); err != nil {
			return link{}, err
		}
	}
	return asked, nil
}

func linkFields(address string) (map[string]string, error) {
	_, fragment, _ := strings.Cut(address, "#")
	fragment = strings.Join(strings.Fields(fragment), "") // mail breaks long lines
	fragment = strings.ReplaceAll(fragment, "&amp;", "&")
	fragment = strings.TrimRight(fragment, `.,;)>"'&`) // the sentence round a link may stick to it
	switch {
	case fragment == "":
		return nil, errors.New("it names no preset and no seed; a link ends in something like " + linkExample)
	case len(fragment) > mostLinkLength:
		return nil, fmt.Errorf("it is over the limit of %d characters; ask for the preset as a file", mostLinkLength)
	}
	fields := map[string]string{}
	for field := range strings.SplitSeq(fragment, "&") {
		plain, err := url.PathUnescape(field)
		if err != nil {
			return nil, fmt.Errorf("it is damaged at a %% in %q; ask for it again", problem.Excerpt(field))
		}
		key, value, _ := strings.Cut(plain, "=")
		key = strings.ToLower(key)
		switch {
		case !slices.Contains(linkKeys, key):
			advice := problem.Suggest(key, linkKeys, "a link may have "+words.List(linkKeys, "and")+", as in "+linkExample)
			return nil, fmt.Errorf("it has the unknown key %q; %s", problem.Excerpt(key), advice)
		case fields[key] != "":
			return nil, fmt.Errorf("it gives %s twice; keep one", key)
		case strings.TrimSpace(value) == "":
			return nil, fmt.Errorf("it has nothing after %s=, so it may have been cut short; copy the whole of it", key)
		}
		fields[key] = strings.TrimSpace(value)
	}
	return fields, nil
}

func (s *Session) linkedPreset(name string) (*Source, error) {
	names := s.library.Catalog().Names()
	index := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if index < 0 {
		advice := problem.Suggest(name, names, "the menu of presets names them, and a link without preset= uses the lesson's")
		return nil, fmt.Errorf("no built-in preset is called %q; %s", problem.Excerpt(name), advice)
	}
	source := s.namedSource(names[index])
	return &source, nil
}

func linkedSeed(text string) (string, error) {
	seed, err := seeds.ParseSeed(text)
	switch {
	case err != nil && strings.Contains(text, ":"):
		return "", fmt.Errorf("seed takes one number; for a batch, write seeds=%s", problem.Excerpt(text))
	case err != nil:
		return "", fmt.Errorf("its seed cannot be read: %w", err)
	}
	return fmt.Sprint(seed), nil
}

func linkedSeeds(text string) (string, error) {
	sequence, err := seeds.ParseRange(text)
	switch {
	case err != nil:
		return "", fmt.Errorf("its seeds cannot be read: %w", err)
	case sequence.Count > mostLinkRuns:
		return "", fmt.Errorf("it asks for %d runs, and a link may start %d; shorten the range", sequence.Count, mostLinkRuns)
	}
	return fmt.Sprintf("%d:%d", sequence.First, sequence.At(sequence.Count-1)), nil
}

type linkRequest struct {
	Source Source `json:"source"`
	Seed   string `json:"seed"`
}

// writeLink returns a fragment, with its #. It is the short form if that says it all.
func (s *Session) writeLink(request linkRequest) (string, error) {
	seed, err := linkedSeed(request.Seed)
	if err != nil {
		return "", err
	}
	source := s.asEdited(request.Source)
	if _, builtins := s.findBuiltin(source.Name); builtins != nil {
		return "#preset=" + source.Name + "&seed=" + seed, nil
	}
	packed, err := packLink(source, seed)
	return "#share=" + packed, err
}
