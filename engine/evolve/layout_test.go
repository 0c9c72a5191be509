package evolve

import (
	"testing"
	"unsafe"
)

func TestCellsAndOrganismsFillWholeCacheLines(t *testing.T) {
	const line = 64
	for name, size := range map[string]uintptr{"cell": unsafe.Sizeof(cell{}), "organism": unsafe.Sizeof(organism{})} {
		if size%line != 0 {
			t.Errorf("a %s has %d bytes; add %d to its padding", name, size, line-size%line)
		}
	}
}
