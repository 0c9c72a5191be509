package player

// A Notice is a passing message for the viewer.
type Notice struct {
	Text   string
	Level  Level
	Serial int // tells a new notice from an old one with the same text
}

// Level is how much a notice matters.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
)

func (p *Player) tell(level Level, text string) {
	p.notice = Notice{text, level, p.notice.Serial + 1}
	p.version++
}

// Announce gives a notice, and says the same on the terminal.
func (p *Player) Announce(level Level, text string) {
	p.tell(level, text)
	p.options.Say(text)
}
