package player

import (
	"math/rand/v2"
	"testing"
)

func BenchmarkRewind(b *testing.B) {
	r := newRig(b, Options{Seed: 1, Paused: true}, "course")
	r.GoTo(r.model.Days)
	r.settle()
	chance := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		r.GoTo(chance.Int64N(r.model.Days))
		r.settle()
	}
}
