package webpage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"frobworld/internal/sources"
)

var smallEngine = &engine{module: []byte("a module"), glue: []byte("// glue\n"), licences: []byte("A licence of <Go>\n")}

func must[Value any](value Value, err error) func(*testing.T) Value {
	return func(t *testing.T) Value {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("there is no %q in:\n%.2000s", part, text)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there is no error, and one with %q is wanted", parts)
	}
	wantIn(t, err.Error(), parts...)
}

// between returns what follows an opening, up to the first closing.
func between(page, opening, closing string) string {
	_, rest, _ := strings.Cut(page, opening)
	inside, _, _ := strings.Cut(rest, closing)
	return inside
}

func TestThePageStandsAlone(t *testing.T) {
	const awkward = "</script></title></style><!--<script>alert(1)</script> & \u2028 é"
	lesson := Lesson{
		Title:   awkward,
		Version: awkward,
		Preset:  Preset{Name: awkward, Text: awkward, Files: map[string]string{awkward: awkward, "a": "", "b": ""}},
	}
	page := string(must(assemble(lesson, smallEngine))(t))
	if page != string(must(assemble(lesson, smallEngine))(t)) {
		t.Error("the same lesson gives two pages")
	}
	if strings.Contains(page, "<script>alert") || strings.Count(page, "</script") != 4 {
		t.Error("the lesson's text has become markup")
	}
	var got Lesson
	if err := json.Unmarshal([]byte(between(page, `id="lesson">`, "</script>")), &got); err != nil || !reflect.DeepEqual(got, lesson) {
		t.Errorf("the page has the lesson %+v (%v)", got, err)
	}
	digest := sha256.Sum256([]byte(between(page, "<script>", "</script>")))
	policy := html.UnescapeString(between(page, `"Content-Security-Policy" content="`, `"`))
	wantIn(t, policy, "default-src 'none';", "script-src 'sha256-"+base64.StdEncoding.EncodeToString(digest[:])+"' 'wasm-unsafe-eval';")
	wantIn(t, page, `id="worker-script">// glue`, "A licence of &lt;Go&gt;", "==== uplot", "==== @codemirror/view", "Download this file")
	if address := regexp.MustCompile(`<[a-z]+ [^<>]*(src|href)="[^#d][^"]*`).FindString(page); address != "" {
		t.Errorf("the page names another file: %s", address)
	}
}

func TestTheNotesGiveTheTitle(t *testing.T) {
	lesson := Lesson{Preset: Preset{Name: "mine.toml"}}
	wantIn(t, string(must(assemble(lesson, smallEngine))(t)), "<title>frob: artificial life</title>")
	lesson.Notes.Title = "Week 3"
	wantIn(t, string(must(assemble(lesson, smallEngine))(t)), "<title>Week 3</title>")
}

func TestABundleCannotEndItsElement(t *testing.T) {
	files := fstest.MapFS{
		"closing.ts": {Data: []byte(`console.log("</script>");`)},
		"comment.ts": {Data: []byte(`console.log("<!--<script>");`)},
		"lost.ts":    {Data: []byte(`import "./nowhere";`)},
	}
	wantIn(t, must(bundle(files, "closing.ts", ""))(t), `<\/script>`)
	_, err := bundle(files, "comment.ts", "")
	wantError(t, err, "would break the page's HTML")
	_, err = bundle(files, "lost.ts", "")
	wantError(t, err, "there is no nowhere")
}

// Apart from its digits, the encoding is Ascii85, so the standard library can check it.
func TestTheModulesEncoding(t *testing.T) {
	decoder := must(fs.ReadFile(sources.Files, pageFolder+"/src/engine/module.ts"))(t)
	wantIn(t, string(decoder), `"`+digits+`"`)
	random := rand.NewChaCha8([32]byte{})
	for _, length := range []int{0, 1, 2, 3, 4, 5, 719, 720, 721, 10_002} {
		data := make([]byte, length)
		_, _ = random.Read(data)
		text := encodeModule(data)
		if strings.ContainsAny(text, "<>&\"'`\\{}") {
			t.Errorf("the text has markup: %s", text)
		}
		standard := strings.Map(func(c rune) rune { return '!' + rune(strings.IndexRune(digits, c)) }, strings.ReplaceAll(text, "\n", ""))
		if got := must(io.ReadAll(ascii85.NewDecoder(strings.NewReader(standard))))(t); !bytes.Equal(got, data) {
			t.Errorf("%d bytes come back changed", length)
		}
	}
}

func TestServe(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	addresses := make(chan string, 1)
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(ctx, []byte("the page"), func(address string) error {
			addresses <- address
			return nil
		})
		close(addresses)
	}()
	address := <-addresses
	wantIn(t, address, "http://127.0.0.1:")
	get := func(path, host string) string {
		request := must(http.NewRequest(http.MethodGet, address+path, nil))(t)
		request.Host = host
		response := must(http.DefaultClient.Do(request))(t)
		defer func() { _ = response.Body.Close() }()
		return response.Status + " " + string(must(io.ReadAll(response.Body))(t))
	}
	wantIn(t, get("", ""), "200 OK the page")
	wantIn(t, get("", "localhost:1"), "200 OK the page")
	wantIn(t, get("go.mod", ""), "404")
	wantIn(t, get("", "elsewhere.test"), "404")
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
