package page_test

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"frobworld/cmd/frob/cli"
	"frobworld/cmd/frob/internal/webpage"
)

// asCommand is the variable that makes this test binary act as frob.
const asCommand = "FROB_AS_COMMAND"

func init() {
	if os.Getenv(asCommand) != "" {
		cli.Main()
	}
}

// A commandLine runs the native frob in a folder of its own.
type commandLine struct {
	t      testing.TB
	folder string
}

func newCommandLine(t testing.TB) commandLine {
	t.Helper()
	needChromium(t)
	return commandLine{t: t, folder: t.TempDir()}
}

// run returns all that a command prints.
func (c commandLine) run(args ...string) string {
	c.t.Helper()
	said, _ := c.runAndTime(args...)
	return said
}

// runAndTime also returns the processor time that the command has used.
func (c commandLine) runAndTime(args ...string) (string, time.Duration) {
	c.t.Helper()
	self, err := os.Executable()
	if err != nil {
		c.t.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append(cmd.Environ(), asCommand+"=1")
	cmd.Dir = c.folder
	said, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("frob %s: %v\n%s", strings.Join(args, " "), err, said)
	}
	return string(said), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func (c commandLine) write(name string, contents []byte) {
	c.t.Helper()
	if err := os.WriteFile(filepath.Join(c.folder, name), contents, 0o600); err != nil {
		c.t.Fatal(err)
	}
}

func (c commandLine) read(name string) string {
	c.t.Helper()
	contents, err := os.ReadFile(filepath.Join(c.folder, name))
	if err != nil {
		c.t.Fatal(err)
	}
	return string(contents)
}

// fetchResults downloads the page's zip, and unpacks it as the folder results.
func (c commandLine) fetchResults(p *tab) {
	c.t.Helper()
	p.click("#batch-zip")
	_, packed := p.download()
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	p.check(err)
	p.check(os.CopyFS(c.folder, archive))
}

// every returns the --every of the page's results.
func (c commandLine) every() string {
	return regexp.MustCompile(`(?m)^every = (\d+)`).FindStringSubmatch(c.read("results/manifest.toml"))[1]
}

func pageOfRules(t testing.TB, text string) []byte {
	t.Helper()
	return build(t, webpage.Lesson{Preset: webpage.Preset{Name: "mine.toml", Text: text, Files: map[string]string{}}})
}

const fullStorage = `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };`

const twoCores = `Object.defineProperty(navigator, "hardwareConcurrency", {value: 2});`

// spyOnWorkers keeps the workers that have not been ended in window.workers.
const spyOnWorkers = twoCores + `window.workers = new Set();
	window.Worker = class extends Worker {
		constructor(script) {
			if (window.refuseWorkers) throw new Error("no more workers");
			super(script);
			workers.add(this);
		}
		postMessage(message) {
			this.isOfBatch ||= message.method?.startsWith("batch.");
			super.postMessage(message);
		}
		terminate() {
			workers.delete(this);
			super.terminate();
		}
	};
	window.batchWorkers = () => [...workers].filter((worker) => worker.isOfBatch);`

const (
	shortRules   = "extends = 'course'\n[params]\nMAX_SIMULATION_LENGTH = 3000\n"
	endlessRules = "extends = 'grass-only'\n[params]\nMAX_SIMULATION_LENGTH = 1000000000\n"
)

func (p *tab) startBatch(seeds string) {
	p.t.Helper()
	p.click("#tab-batch")
	p.fill("#batch-seeds", seeds)
	p.click("#batch-start")
}

func (p *tab) runBatch(seeds string) {
	p.t.Helper()
	p.startBatch(seeds)
	p.waitFor(query("#batch-working") + ".hidden")
	if p.visible("#batch-outcome") {
		p.t.Fatal(p.text("#batch-outcome"))
	}
}

func TestABatchOfEveryWorldIsThatOfTheCommand(t *testing.T) {
	days := map[string]string{"course": "6000", "wolf-island": "200", "eruntic": "150", "evolve-small": "300"}
	for preset, length := range days {
		t.Run(preset, func(t *testing.T) {
			frob := newCommandLine(t)
			rules := "extends = '" + preset + "'\n[params]\nMAX_SIMULATION_LENGTH = " + length + "\n"
			p := open(t, visit{html: pageOfRules(t, rules), before: twoCores, phone: len(preset) > 7, dark: preset[0] == 'e'})
			p.runBatch("1:7")
			p.screenshotAll("batch-" + preset)
			frob.fetchResults(p)
			frob.write("mine.toml", []byte(rules))
			said := frob.run("batch", "--preset", "mine.toml", "--seeds", "1:7", "--every", frob.every(), "--out", "native")
			version := regexp.MustCompile(`(?m)^version = .*`)
			for _, name := range []string{"runs.csv", "runs.sum", "series.csv", "series.sum", "manifest.toml"} {
				if version.ReplaceAllString(frob.read("results/"+name), "") != version.ReplaceAllString(frob.read("native/"+name), "") {
					t.Errorf("the page's %s differs from the command's", name)
				}
			}
			p.click("#batch-csv")
			if _, rows := p.download(); string(rows) != frob.read("native/runs.csv") {
				t.Errorf("the CSV is\n%s", rows)
			}
			answers := regexp.MustCompile(`(?m)^Q[12]: (.*)`).FindAllStringSubmatch(said, -1)
			if len(answers) != 2 {
				t.Fatalf("the command said\n%s", said)
			}
			p.waitText("#batch-answers", answers[0][1])
			p.waitText("#batch-answers", answers[1][1])
		})
	}
}

func TestALinkRunsABatchWhoseZipTheCommandsAccept(t *testing.T) {
	everyWay(t, func(t *testing.T, v visit) {
		frob := newCommandLine(t)
		v.fragment = "#preset=course&seeds=1:4"
		p := open(t, v)
		p.waitText("#batch-scope", "4 runs of course")
		if p.visible("#batch-notes") || p.visible("#batch-outdated") {
			t.Errorf("there is a warning without cause: %s", p.text("#batch-results"))
		}
		if !v.loopback {
			p.audit("batch-results")
		}
		frob.fetchResults(p)
		frob.run("batch", "--from", "results", "--out", "again")
		if frob.read("again/runs.csv") != frob.read("results/runs.csv") {
			t.Error("--from gives other rows")
		}
		if said := frob.run("compare", "results", "again"); strings.Contains(said, "warning") || !strings.Contains(said, "the other columns agree too") {
			t.Errorf("compare says\n%s", said)
		}
		frob.run("report", "results", "-o", "points.csv")

		p.choose("No download? Show the CSV as text")
		p.waitFor(query("#batch-csv-text") + ".value === " + quote(frob.read("again/runs.csv")))
		p.click("#batch-csv-copy")
		p.waitText("#message-text", "CSV")
		p.click("#message-close")
		p.choose("Watch seed 3")
		p.waitFor(query("#watch") + ".checkVisibility()")
		p.waitFor(query("#watch-seed") + `.value === "3"`)
	})
}

func TestTheReportHasTheNameAndTheDiscussionAfterAReload(t *testing.T) {
	frob := newCommandLine(t)
	p := open(t, visit{html: pageOfRules(t, shortRules)})
	p.click("#tab-batch")
	p.fill("#report-author", "Zoë Marsh")
	p.fill("#report-discussion", "# What I saw\n\nThe *slow* frobs lasted.")
	p.click("#report-start")
	p.waitText("#report-outcome", "run one first")
	p.reload()
	p.runBatch("5, 3, 9000000000000000001")
	p.waitText("#batch-rows", "9000000000000000001")

	p.run(query("#report-start") + ".click();" + query("#report-cancel") + ".click()")
	p.waitText("#report-outcome", "The report was cancelled.")
	p.click("#report-start")
	_, pdf := p.download()
	frob.write("report.pdf", pdf)
	if folder := os.Getenv("FROB_SCREENSHOTS"); folder != "" {
		p.check(os.WriteFile(filepath.Join(folder, "report.pdf"), pdf, 0o600))
	}
	text, err := exec.Command("pdftotext", filepath.Join(frob.folder, "report.pdf"), "-").Output()
	p.check(err)
	for _, want := range []string{"Zoë Marsh", "What I saw", "The slow frobs lasted.", "3 runs of the world", "Each run was sampled every"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

func TestABatchOutlastsAReloadAndSaysWhoseItIs(t *testing.T) {
	p := open(t, visit{html: pageOfRules(t, shortRules)})
	p.runBatch("1:2")
	if scope := p.text("#batch-scope"); scope != "2 runs of mine.toml" || p.visible("#batch-edited") {
		t.Errorf("the lesson's own preset gives %s", p.text("#batch"))
	}

	p.showRules()
	p.choose("How to add an intervention")
	p.choose("Add this intervention")
	p.waitText(editor, `remove = "frob"`)
	p.waitText("#edit-example", "plague2")
	p.audit("intervention-help")
	p.runBatch("3:5")
	p.waitShown("#batch-edited", "differs from the lesson's")
	p.click("#batch-zip")
	_, before := p.download()

	p.reload()
	p.click("#tab-batch")
	p.waitText("#batch-scope", "3 runs of mine.toml, with your edits")
	p.waitShown("#batch-edited", "differs from the lesson's") // it comes late, and moves the button
	p.click("#batch-zip")
	_, after := p.download()
	if !bytes.Equal(before, after) || p.value("#batch-seeds") != "3:5" {
		t.Errorf("after a reload the seeds are %s, and the zip has %d bytes for %d", p.value("#batch-seeds"), len(after), len(before))
	}
}

func TestABatchThatCannotBeKeptAsksBeforeItIsLost(t *testing.T) {
	const asks = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	p := open(t, visit{html: pageOfRules(t, shortRules), before: fullStorage})
	p.runBatch("1:2")
	if !eval[bool](p, asks) {
		t.Error("the page would let the batch go without a word")
	}
	p.click("#batch-zip")
	p.download()
	if eval[bool](p, asks) {
		t.Error("the page asks, although the folder has been downloaded")
	}
}

func TestABatchEndsInTheMiddleOfARun(t *testing.T) {
	p := open(t, visit{html: pageOfRules(t, endlessRules), before: spyOnWorkers, phone: true})
	start := func() {
		p.startBatch("1:2")
		p.waitFor(query("#batch-bar") + ".value > 0 && batchWorkers().length === 2")
	}
	start()
	p.waitText("#batch-status", "0 of 2 done, on 2 cores")
	p.screenshot("batch-working")
	p.click("#batch-cancel")
	p.waitText("#batch-outcome", "The batch was cancelled.")
	p.waitFor("batchWorkers().length === 0 && document.activeElement.id === 'batch-start'")

	start()
	p.run(`batchWorkers()[0].dispatchEvent(new ErrorEvent("error", {message: "out of memory"}))`)
	p.waitText("#batch-outcome", "A worker died during the batch")
	p.waitFor("batchWorkers().length === 0")

	p.run("window.refuseWorkers = true")
	p.startBatch("1:2")
	p.waitText("#batch-outcome", "would not start a worker for the batch")
}

func TestTheBatchOfALinkCanBeCancelled(t *testing.T) {
	p := open(t, visit{fragment: "#preset=evolve&seeds=1:1000", before: spyOnWorkers})
	p.waitText("#batch-status", "of 1000 done")
	p.click("#batch-cancel")
	p.waitFor("batchWorkers().length === 0")
	if p.value("#batch-seeds") != "1:1000" || p.visible("#batch-results") {
		t.Errorf("the page says %s", p.text("#batch"))
	}
}

func TestABatchTellsOfBadSeedsFailedRulesAndLaterEdits(t *testing.T) {
	p := open(t, visit{html: pageOfRules(t, shortRules+"[rules]\nmeal = 'other_mass + 1 / (day - 40)'\n")})
	p.startBatch("1:1001")
	p.waitText("#batch-seeds-mistake", "at most 1000")
	p.waitText("#batch-seeds-hint", "up to 1000 runs")
	p.runBatch("1:12")
	p.waitText("#batch-notes", "A rule failed in")
	p.waitText("#batch-notes", "ends there, on day 40")
	p.click("#batch-more")
	p.waitFor(query("#batch-rows") + ".rows.length === 12")
	if p.visible("#batch-seeds-mistake") || p.visible("#batch-outdated") {
		t.Error("a message is on show without cause")
	}
	p.run(`location.hash = "#preset=torus&seed=1"`)
	p.waitFor("!" + query("#batch-outdated") + ".hidden")
	p.click("#tab-batch")
	p.screenshotAll("batch-failed")
}
