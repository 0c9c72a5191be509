// Package browser answers the requests of frob's web page. It is to the page
// what package cli is to a terminal: it reads what is asked, has the player or
// the lab do it, and words the result. It knows nothing of JavaScript.
package browser

import (
	"encoding/json"
	"fmt"

	"frobworld/presets"
)

// methods lists what the page can ask. page/src declares the same types for TypeScript.
func methods() map[string]method {
	return map[string]method{
		"watch.open":      typed((*Session).watchOpen),
		"watch.seed":      typed((*Session).watchSeed),
		"watch.frame":     typed((*Session).watchFrame),
		"preset.check":    typed((*Session).checkPreset),
		"preset.set":      typed((*Session).changeSetting),
		"preset.list":     typed((*Session).listPresets),
		"preset.spellOut": typed((*Session).spellOutPreset),
		"preset.open":     typed((*Session).openPreset),
		"link.read":       typed((*Session).readLink),
		"link.write":      typed((*Session).writeLink),
		"batch.plan":      typed((*Session).planBatch),
		"batch.shard":     typed((*Session).runShard),
		"batch.keep":      typed((*Session).keepShard),
		"batch.merge":     typed((*Session).mergeShards),
		"batch.report":    typed((*Session).writeReport),
	}
}

// A Session is what one worker of the page keeps between requests. It answers one at a time.
type Session struct {
	library  *presets.Library
	version  string // of frob
	methods  map[string]method
	events   func(event string, value []byte)
	watching *watching // nil until a run is watched
}

// NewSession returns a session that passes its events, as JSON, to a function.
func NewSession(version string, events func(event string, value []byte)) *Session {
	return &Session{library: presets.NewLibrary(), version: version, methods: methods(), events: events}
}

// A Message is a request or a reply.
type Message struct {
	JSON  []byte
	Bytes []byte // what would be slow as JSON, such as pixels or a file
}

// Handle answers a request. The reply's bytes are good until the next one.
func (s *Session) Handle(name string, request Message) (reply Message, err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("internal error, which is a bug in frob: %v", bug)
		}
	}()
	answer, isKnown := s.methods[name]
	if !isKnown {
		return reply, fmt.Errorf("internal error: the page asked for %s, which frob does not have", name)
	}
	return answer(s, request)
}

// tell sends the page an event, in the middle of a request.
func tell[Value any](s *Session, event string, value Value) {
	text, _ := json.Marshal(value) // events are plain data
	s.events(event, text)
}

// An attachment is embedded in a request or a reply that has the bytes of its [Message].
type attachment struct {
	Bytes []byte `json:"-"`
}

func (a *attachment) attached() *[]byte { return &a.Bytes }

type hasAttachment interface{ attached() *[]byte }

type method func(s *Session, request Message) (Message, error)

// typed makes a method of a function that takes and gives plain Go values.
func typed[Request, Reply any](answer func(*Session, Request) (Reply, error)) method {
	return func(s *Session, in Message) (out Message, err error) {
		var request Request
		if err := json.Unmarshal(in.JSON, &request); err != nil {
			return out, fmt.Errorf("frob cannot read the page's request: %w", err)
		}
		if carrier, ok := any(&request).(hasAttachment); ok {
			*carrier.attached() = in.Bytes
		}
		reply, err := answer(s, request)
		if err != nil {
			return out, err
		}
		if carrier, ok := any(&reply).(hasAttachment); ok {
			out.Bytes = *carrier.attached()
		}
		out.JSON, err = json.Marshal(reply)
		return out, err
	}
}
