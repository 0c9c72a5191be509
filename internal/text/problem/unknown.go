package problem

import "fmt"

// UnknownName is the error for a name that a rule cannot read. A caller that
// knows the other rules of a world can take it apart and say more.
type UnknownName struct {
	Name     string
	Nearest  string // a known name that is spelt much the same, if there is one
	Readable string // says what the rule can read
}

func (e UnknownName) Error() string {
	if e.Nearest != "" {
		return fmt.Sprintf("unknown name %s; did you mean %s? (%s)", Excerpt(e.Name), e.Nearest, e.Readable)
	}
	return fmt.Sprintf("unknown name %s; %s", Excerpt(e.Name), e.Readable)
}
