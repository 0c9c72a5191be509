// These tests drive the built page in Chromium, and run only when FROB_CI is set. A test reads like this:
//
//	p := open(t, visit{phone: true, fragment: "#preset=course&seed=7"})
//	p.choose("Rules")
//	p.fill("#seed", "12")
//	p.waitText("#status", "Seed 12")
//
// Every test fails if its page throws, logs an error, breaks its security policy or makes a network request.
// FROB_SCREENSHOTS names the folder for screenshots. FROB_CHROMIUM names the browser, if it is not on the PATH as chromium.
package page_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"frobworld/internal/testkit"
)

// A visit says how to open the page. Its zero value is the usual page, from a file, on a laptop, in the light theme.
type visit struct {
	phone    bool   // 390 x 844 with touch and a dense screen, rather than 1366 x 768
	dark     bool   // the system's theme
	loopback bool   // from a server, rather than from a file
	fragment string // with its #
	html     []byte // a page other than the usual one; see build
	policy   string // a Content-Security-Policy that the server sends
	before   string // a script that runs before the page's own
	noScript bool   // scripts are switched off
	noWait   bool   // do not wait for the engine to start
}

// everyWay runs a test from a file and from loopback, on a laptop and on a phone.
func everyWay(t *testing.T, test func(t *testing.T, v visit)) {
	t.Run("file-laptop", func(t *testing.T) { test(t, visit{}) })
	t.Run("file-phone", func(t *testing.T) { test(t, visit{phone: true, dark: true}) })
	t.Run("loopback-laptop", func(t *testing.T) { test(t, visit{loopback: true, dark: true}) })
	t.Run("loopback-phone", func(t *testing.T) { test(t, visit{loopback: true, phone: true}) })
}

// A tab is an open page with storage of its own. It closes when its test ends.
type tab struct {
	t         testing.TB
	ctx       context.Context
	frame     context.Context // where scripts are evaluated: the tab, or the frame that holds the page
	phone     bool
	address   string // without a fragment
	downloads string // the folder

	lock     sync.Mutex
	faults   []string
	allowed  []string
	names    map[string]string // of downloads, by their id
	finished chan string       // the ids of downloads
}

var closeChromium = func() {}

func TestMain(m *testing.M) {
	code := m.Run()
	closeChromium()
	os.Exit(code)
}

// startChromium starts the one browser that all tests share.
var startChromium = sync.OnceValues(func() (context.Context, error) {
	program, err := exec.LookPath(cmp.Or(os.Getenv("FROB_CHROMIUM"), "chromium"))
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	closeChromium = func() {
		_ = chromedp.Cancel(ctx)
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

func needChromium(t testing.TB) {
	t.Helper()
	if !testkit.Thorough() {
		t.Skip("set FROB_CI to drive the page in Chromium")
	}
}

// open opens the page in a new tab, and waits until its engine has started.
func open(t testing.TB, v visit) *tab {
	t.Helper()
	p := newTab(t, v)
	p.do(chromedp.Navigate(p.address + v.fragment))
	if !v.noWait && !v.noScript {
		p.waitReady()
	}
	return p
}

// newTab makes a tab that is still blank.
func newTab(t testing.TB, v visit) *tab {
	t.Helper()
	needChromium(t)
	root, err := startChromium()
	if err != nil {
		t.Fatalf("Chromium did not start: %v", err)
	}
	p := &tab{t: t, phone: v.phone, address: publish(t, v), downloads: t.TempDir()}
	p.names = map[string]string{}
	p.finished = make(chan string, 100)
	ctx, cancel := chromedp.NewContext(root, chromedp.WithNewBrowserContext(), chromedp.WithListener(p.notice))
	p.ctx = ctx
	p.frame = ctx
	t.Cleanup(func() {
		if t.Failed() {
			p.screenshot("failed-" + strings.ReplaceAll(t.Name(), "/", "-"))
		}
		cancel()
		p.reportFaults()
	})
	p.check(chromedp.Do(ctx))
	p.emulate(v)
	p.check(chromedp.ListenBrowser(ctx, p.noticeDownload))
	_, err = chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllowAndName,
		BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		DownloadPath:     p.downloads,
		EventsEnabled:    new(true),
	})
	p.check(err)
	return p
}

// publish puts the page in a file or on a server, and returns its address.
func publish(t testing.TB, v visit) string {
	t.Helper()
	html := v.html
	if html == nil {
		html = usualPage(t)
	}
	if !v.loopback {
		file := filepath.Join(t.TempDir(), "lesson.html")
		if err := os.WriteFile(file, html, 0o600); err != nil {
			t.Fatal(err)
		}
		return (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/lesson.html" {
			t.Errorf("the page asked its server for %s", r.URL)
			return
		}
		if v.policy != "" {
			w.Header().Set("Content-Security-Policy", v.policy)
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write(html)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/lesson.html"
}

func (p *tab) emulate(v visit) {
	p.t.Helper()
	if v.phone {
		p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		p.do(chromedp.EmulateViewport(1366, 768))
	}
	p.setSystemTheme(v.dark)
	send(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	send(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: v.noScript})
	if v.before != "" {
		send(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: v.before})
	}
}

func (p *tab) setSystemTheme(dark bool) {
	p.t.Helper()
	if dark {
		p.setMedia("prefers-color-scheme", "dark")
	} else {
		p.setMedia("prefers-color-scheme", "light")
	}
}

// setMedia sets one media feature, and returns the others to what they were at first.
func (p *tab) setMedia(feature, value string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: feature, Value: value}}
	send(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// notice keeps what no page may do. Chromium logs a breach of the security policy as an error.
func (p *tab) notice(event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		details := event.ExceptionDetails
		p.fault("threw: %s %s", details.Text, cmp.Or(details.Exception, &runtime.RemoteObject{}).Description)
	case *runtime.EventConsoleAPICalled:
		if event.Type == runtime.ConsoleAPICalledTypeError {
			var words []string
			for _, argument := range event.Args {
				words = append(words, cmp.Or(argument.Description, string(argument.Value)))
			}
			p.fault("logged an error: %s", strings.Join(words, " "))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == log.EntryLevelError {
			p.fault("caused an error: %s", event.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		address := event.Request.URL
		if address != p.address && !strings.HasPrefix(address, "blob:") && !strings.HasPrefix(address, "data:") {
			p.fault("made a request for %s", address)
		}
	case *inspector.EventTargetCrashed:
		p.fault("crashed")
	}
}

func (p *tab) noticeDownload(event any) {
	p.lock.Lock()
	defer p.lock.Unlock()
	switch event := event.(type) {
	case *browser.EventDownloadWillBegin:
		p.names[event.GUID] = event.SuggestedFilename
	case *browser.EventDownloadProgress:
		if event.State == browser.DownloadProgressStateCompleted && strings.HasPrefix(event.FilePath, p.downloads) {
			p.finished <- event.GUID
		}
	}
}

func (p *tab) fault(format string, args ...any) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.faults = append(p.faults, fmt.Sprintf(format, args...))
}

// allow excuses the faults that contain the text, in a test that brings them about.
func (p *tab) allow(text string) { p.allowed = append(p.allowed, text) }

func (p *tab) reportFaults() {
	p.lock.Lock()
	defer p.lock.Unlock()
	for _, fault := range p.faults {
		if !slices.ContainsFunc(p.allowed, func(text string) bool { return strings.Contains(fault, text) }) {
			p.t.Errorf("the page %s", fault)
		}
	}
}

// send sends a command of the DevTools protocol.
func send[Params, Result any](p *tab, command cdp.Command[Params, Result], params Params) Result {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	p.check(err)
	return result
}
