package family

// A Member is one creature of a family tree, as a picture needs it.
type Member struct {
	Parent    int   // an earlier creature, or -1 for a founder
	Born, End int64 // the end of the living is the last day
	Alive     bool
	Value     string // of the trait: a number, a category, or empty if it is unknown
}
