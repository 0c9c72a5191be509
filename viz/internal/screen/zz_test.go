package screen

import (
	"fmt"
	"image/png"
	"os"
	"strings"
	"testing"
)

func (r *rig) zshot(n string) {
	f, _ := os.Create("/tmp/look/" + n + ".png")
	png.Encode(f, r.Image)
	f.Close()
}
func TestZShots(t *testing.T) {
	for _, spec := range strings.Fields(os.Getenv("SHOTS")) {
		p := strings.Split(spec, ":")
		var w, day int
		fmt.Sscan(p[1], &w)
		fmt.Sscan(p[2], &day)
		h := 640
		if w == 1920 {
			h = 1080
		}
		if w == 1280 {
			h = 800
		}
		r := newRig(t, w, h, p[0])
		r.player.GoTo(int64(day))
		r.tick(3)
		for _, a := range p[3:] {
			a = strings.ReplaceAll(a, "_", " ")
			if a == "esc" {
				r.write("", -2)
			} else if len(a) == 1 {
				r.write(a)
			} else if a[0] == '@' {
				r.point(r.Places[a[1:]].Centre())
				r.tick(3)
			} else {
				r.click(a)
			}
		}
		r.Fit(w, h, 1)
		r.tick(3)
		r.zshot(strings.Join(p, "-"))
	}
}
