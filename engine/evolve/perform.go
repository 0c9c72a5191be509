package evolve

import (
	"image"
	"math"

	"frobworld/internal/lang/kforth"
)

// capped returns a count as a program can hold it.
func capped[N int | int32 | int64](n N) int16 { return int16(min(n, math.MaxInt16)) }

func offset(x, y int16) image.Point { return image.Pt(int(x), int(y)) }

// way returns the neighbour or the ray that two operands mean.
func way(x, y int16) image.Point { return offset(kforth.Sign(x), kforth.Sign(y)) }

func pair(p image.Point) (x, y int16) { return int16(p.X), int16(p.Y) }

// perform does what a cell's machine cannot do on its own. The operands are in
// s, the deepest first, and the results take their place.
func (w *world) perform(c *cell, op kforth.Op) {
	o := c.organism
	s := c.Operands()
	switch op {
	case kforth.Stopped:
		c.kill()
		return
	case kforth.Rewrote:
		o.sync()
		return

	case kforth.CMove:
		s[0] = capped(w.moveCell(c, way(s[0], s[1])))
	case kforth.OMove:
		s[0] = capped(w.moveBody(o, way(s[0], s[1])))
	case kforth.CShift:
		s[0] = capped(w.shift(c, way(s[0], s[1])))
	case kforth.Rotate:
		s[0] = capped(w.rotate(c, int(kforth.Sign(s[0]))))
	case kforth.Grow:
		s[0] = w.growHere(c, way(s[0], s[1]))
	case kforth.GrowAt:
		s[0] = w.growAt(c, way(s[0], s[1]), s[2])

	case kforth.Eat:
		s[0] = int16(w.eat(o, c.at.Add(way(s[0], s[1])))) // it wraps, as in the original
	case kforth.MakeOrganic:
		s[0] = int16(w.makeOrganic(o, c.at.Add(way(s[0], s[1])), int32(s[2])))
	case kforth.SendEnergy:
		s[0] = capped(w.sendEnergy(c, way(s[1], s[2]), int32(s[0])))
	case kforth.MakeSpore:
		s[0] = w.makeSpore(o, c.at.Add(way(s[0], s[1])), int32(s[2]))
	case kforth.Spawn:
		s[0] = w.spawn(c, c.at.Add(way(s[0], s[1])), int32(s[2]), s[3], s[4])
	case kforth.MakeBarrier:
		s[0] = w.makeBarrier(o, c.at.Add(way(s[0], s[1])))
	case kforth.Exude:
		w.exude(o, c.at.Add(way(s[1], s[2])), s[0])
	case kforth.Smell:
		s[0] = w.square(c.at.Add(way(s[0], s[1]))).odour

	case kforth.Look, kforth.Size, kforth.Temperature:
		s[0], s[1] = w.look(c, op, way(s[0], s[1]))
	case kforth.Nearest, kforth.Farthest, kforth.Biggest, kforth.Smallest, kforth.Hottest, kforth.Coldest:
		s[0], s[1] = pair(w.search(c, op, s[0]&math.MaxInt16))

	case kforth.Mood:
		s[0] = w.moodAt(c, offset(s[0], s[1]))
	case kforth.SetMood:
		c.mood = s[0]
	case kforth.Receive:
		s[0] = c.message
	case kforth.Send:
		w.send(c, offset(s[1], s[2]), s[0])
	case kforth.Broadcast:
		w.broadcast(c, s[0])
	case kforth.Shout:
		s[0] = w.shout(c, s[0])
	case kforth.Say:
		s[0] = w.say(c, way(s[1], s[2]), s[0])
	case kforth.Listen:
		s[0], s[1] = w.listen(c, way(s[0], s[1]))
	case kforth.Read, kforth.Write:
		s[0] = w.copyBlock(c, op, c.at.Add(way(s[0], s[1])), s[2], s[3])

	case kforth.Energy:
		s[0] = capped(o.energy)
	case kforth.Age:
		s[0] = capped(o.age)
	case kforth.NumCells:
		s[0] = capped(len(o.cells))
	case kforth.GPS:
		s[0], s[1] = pair(c.at)
	case kforth.Neighbors:
		s[0] = w.neighbours(c)
	case kforth.HasNeighbor:
		s[0] = kforth.Truth(w.relative(c, offset(s[0], s[1])) != nil)
	case kforth.Population:
		s[0] = capped(w.alive())
	case kforth.StrainPopulation:
		s[0] = capped(w.population[o.strain.number])

	case kforth.Dist:
		s[0] = int16(reach(offset(s[0], s[1])))
	case kforth.Choose:
		if s[1] < s[0] {
			c.Finish(2) // both operands stay
			return
		}
		s[0] = int16(w.rand.Between(int(s[0]), int(s[1])))
	case kforth.Rnd:
		s[0] = int16(w.rand.Between(math.MinInt16, math.MaxInt16))

	case kforth.StrainVariable:
		s[0] = w.strainGlobals[o.strain.number]
	case kforth.SetStrainVariable:
		w.strainGlobals[o.strain.number] = s[0]
	case kforth.GlobalVariable:
		s[0] = w.global
	case kforth.SetGlobalVariable:
		w.global = s[0]
	case kforth.KeyPress:
		s[0] = capped(w.input.Key)
	case kforth.MousePos:
		s[0], s[1] = pair(w.mouse())
	}
	c.Finish(op.Results())
}

func (w *world) makeBarrier(o *organism, at image.Point) int16 {
	kind := w.square(at).kind
	m := o.strain.makeBarrier
	switch {
	case kind == blank && !m.has(barrierNoBuilding):
		w.put(at, square{kind: barrier})
	case kind == barrier && !m.has(barrierNoClearing):
		w.put(at, square{})
	default:
		return 0
	}
	return 1
}
