package browser

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

// newTestSession returns a session that works in a temporary folder, and the events that it has sent, as "NAME JSON".
func newTestSession(t *testing.T) (*Session, *[]string) {
	t.Helper()
	root := t.TempDir()
	t.Chdir(root)
	presetFolder = filepath.Join(root, "preset")
	var events []string
	return NewSession("test", func(event string, value []byte) { events = append(events, event+" "+string(value)) }), &events
}

func TestARequestCarriesJSONAndBytesBothWays(t *testing.T) {
	type parcel struct {
		attachment
		Name string `json:"name"`
	}
	s, events := newTestSession(t)
	s.methods["echo"] = typed(func(s *Session, p parcel) (parcel, error) {
		tell(s, "got", len(p.Bytes))
		return p, nil
	})
	reply, err := s.Handle("echo", Message{JSON: json.RawMessage(`{"name": "a"}`), Bytes: []byte("xyz")})
	if err != nil || string(reply.JSON) != `{"name":"a"}` || string(reply.Bytes) != "xyz" || strings.Join(*events, ";") != "got 3" {
		t.Errorf("the reply is %s with %q, the error %v, and the events %q", reply.JSON, reply.Bytes, err, *events)
	}
}

func TestASourceReadsItsOwnFilesAndNoEarlierOnes(t *testing.T) {
	s, _ := newTestSession(t)
	source := Source{Name: "mine.toml", Text: `extends = "lab/base.toml"`}
	source.Files = map[string]string{"lab/base.toml": "extends = 'course'\n[params]\nINIT_FROBS = 7"}
	model, err := s.build(source)
	if err != nil || model.Preset.Int("INIT_FROBS") != 7 {
		t.Fatalf("the error is %v", err)
	}
	source.Files = nil
	if _, err := s.build(source); err == nil || !strings.HasPrefix(err.Error(), "mine.toml:1:") {
		t.Errorf("without its file, the error is %v", err)
	}
	source.Files = map[string]string{"../base.toml": ""}
	if _, err := s.build(source); err == nil || !strings.Contains(err.Error(), "in its own folder") {
		t.Errorf("with a file outside, the error is %v", err)
	}
}
