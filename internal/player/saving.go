package player

import (
	"fmt"
	"path/filepath"
	"strings"

	"frobworld/internal/run/saved"
	"frobworld/internal/text/outfile"
)

// The file of --save follows the first run, and only forward: what it holds is
// never replaced by another run, or by an earlier day of the same one.

func (p *Player) savesHere() bool { return p.saver != nil && p.run.status.Day >= p.run.furthest }

// autosave brings the file of --save up to date, and reports whether it did.
func (p *Player) autosave() bool {
	if !p.savesHere() {
		return false
	}
	if p.unsaved = p.saver.Save(p.run.Run); p.unsaved != nil {
		p.Announce(Warning, p.unsaved.Error())
	}
	return p.unsaved == nil
}

func (p *Player) saveAndSay() {
	if p.autosave() {
		p.Announce(Info, fmt.Sprintf("Saved day %d in %s", p.run.status.Day, absolute(p.saver.Path)))
	}
}

// leave saves the run for the last time, if it has a file that is behind.
func (p *Player) leave() {
	if !p.run.status.Ended() || p.unsaved != nil {
		p.saveAndSay()
	}
	p.saver = nil
}

// Close leaves the run, and returns the failure of its last save.
func (p *Player) Close() error {
	p.leave()
	return p.unsaved
}

// SaveWorld saves the present moment: in the file of --save if that follows it, and otherwise under a free name.
func (p *Player) SaveWorld() {
	if p.savesHere() {
		p.saveAndSay()
		return
	}
	data, err := saved.Encode(p.run.Run)
	if err != nil {
		p.Announce(Warning, "Nothing was saved: "+err.Error())
		return
	}
	p.saveNew(p.fileName(), saved.Extension, outfile.Text(data))
}

// fileName names the present moment.
func (p *Player) fileName() string {
	name := filepath.Base(p.model.Preset.Name)
	if filepath.Ext(name) == saved.Extension {
		name = p.model.Preset.Schema.World
	}
	return fmt.Sprintf("frob-%s-seed%d-day%d", strings.TrimSuffix(name, ".toml"), p.run.Seed, p.run.status.Day)
}
