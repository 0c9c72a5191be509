package webpage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

// setCache puts the user's cache at a path, on any platform.
func setCache(t *testing.T, path string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, path)
	}
}

type cacheUser struct {
	t      *testing.T
	builds atomic.Int32
	say    func(string)
}

func (u *cacheUser) get(key string) {
	got, err := throughCache(u.t.Context(), key, u.say, func() (*engine, error) {
		u.builds.Add(1)
		return smallEngine, nil
	})
	if err != nil || !reflect.DeepEqual(got, smallEngine) {
		u.t.Errorf("the engine is %q (%v)", got, err)
	}
}

func (u *cacheUser) wantBuilds(want int32) {
	u.t.Helper()
	if got := u.builds.Swap(0); got != want {
		u.t.Errorf("the engine was built %d times, not %d", got, want)
	}
}

func TestTheCacheKeepsOnlyWhatIsWhole(t *testing.T) {
	setCache(t, t.TempDir())
	user := &cacheUser{t: t, say: func(line string) { t.Error(line) }}
	_, err := throughCache(t.Context(), "a", user.say, func() (*engine, error) { return smallEngine, errors.New("stopped") })
	wantError(t, err, "stopped")
	user.get("a")
	user.get("a")
	user.wantBuilds(1)

	path := filepath.Join(must(cacheFolder())(t), "a.zip")
	whole := must(os.ReadFile(path))(t)
	changed := []byte(string(whole))
	changed[45]++ // in the module
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], changed} {
		if err := writeFile(path, damaged); err != nil {
			t.Fatal(err)
		}
		user.get("a")
		user.get("a")
		user.wantBuilds(1)
	}

	for i := range keptEngines + 2 {
		user.get(fmt.Sprint(i))
	}
	if entries := must(os.ReadDir(filepath.Dir(path)))(t); len(entries) != keptEngines {
		t.Errorf("the cache has %v", entries)
	}
}

func TestASecondFrobWaitsForTheFirst(t *testing.T) {
	setCache(t, t.TempDir())
	waiting := make(chan string)
	second := &cacheUser{t: t, say: func(line string) { waiting <- line }}
	var both sync.WaitGroup
	must(throughCache(t.Context(), "a", nil, func() (*engine, error) {
		both.Go(func() { second.get("a") })
		wantIn(t, <-waiting, "waiting for another frob")
		return smallEngine, nil
	}))(t)
	both.Wait()
	second.wantBuilds(0)
}

func TestACacheThatCannotBeWrittenIsOnlyAWarning(t *testing.T) {
	enterFolderWith(t, map[string]string{"file": ""})
	wantWarning := func() {
		var said string
		user := &cacheUser{t: t, say: func(line string) { said += line }}
		user.get("a")
		wantIn(t, said, "built again next time")
	}
	setCache(t, "")
	wantWarning()
	setCache(t, must(filepath.Abs("file"))(t))
	wantWarning()
	setCache(t, t.TempDir())
	if err := writeFile(filepath.Join(must(cacheFolder())(t), "a.zip", "in the way"), nil); err != nil {
		t.Fatal(err)
	}
	wantWarning()
}

func TestTheKeyFollowsTheEnginesSourcesAndTheToolchain(t *testing.T) {
	key := func(name, text, toolchain string) string {
		files := fstest.MapFS{"a.go": {Data: []byte("a")}}
		files[name] = &fstest.MapFile{Data: []byte(text)}
		b := &builder{sources: must(engineSources(files))(t)}
		b.settings.GOVERSION = toolchain
		return b.key()
	}
	usual := key("a.go", "a", "go1.26.1")
	if key("a.go", "b", "go1.26.1") == usual || key("b.toml", "", "go1.26.1") == usual || key("a.go", "a", "go1.26.2") == usual {
		t.Error("another engine has the same key")
	}
	if key("a_test.go", "b", "go1.26.1") != usual || key(pageFolder+"/src/main.ts", "b", "go1.26.1") != usual {
		t.Error("a change to a test or to the page builds the engine again")
	}
}
