package jumps

import "encoding/binary"

// The opcodes that matter here, from the WebAssembly specification.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opFirstNumeric = 0x45
	opLastNumeric  = 0xc4
	opExtended     = 0xfc
)

// A reader takes a module apart. Once it meets what it cannot read, it is broken, and has nothing left.
type reader struct {
	rest     []byte
	isBroken bool
}

func (r *reader) giveUp() {
	r.rest = nil
	r.isBroken = true
}

func (r *reader) bytes(count int) []byte {
	if count < 0 || count > len(r.rest) {
		r.giveUp()
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.bytes(1); taken != nil {
		return taken[0]
	}
	return 0
}

// number reads LEB128. The value of a negative one is wrong, but none is needed.
func (r *reader) number() (value int) {
	for shift := 0; ; shift += 7 {
		part := r.byte()
		value |= int(part&0x7f) << shift
		if part < 0x80 {
			return value
		}
	}
}

// sized reads bytes that have their count before them.
func (r *reader) sized() []byte { return r.bytes(r.number()) }

func appendNumber(dst []byte, value int) []byte { return binary.AppendUvarint(dst, uint64(value)) }

func appendSized(dst, contents []byte) []byte {
	return append(appendNumber(dst, len(contents)), contents...)
}

type instruction struct {
	op      byte
	operand int   // the first, if it has any
	labels  []int // of a br_table
	text    []byte
}

func (r *reader) instruction() instruction {
	start := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op < opBlock, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect:
	case op >= opFirstNumeric && op <= opLastNumeric:
	case op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		in.operand = r.number()
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		in.operand = r.number()
		r.number()
	case op == opBrTable:
		for left := r.number(); left >= 0 && !r.isBroken; left-- {
			in.labels = append(in.labels, r.number())
		}
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opExtended:
		r.skipExtended()
	default:
		r.giveUp()
	}
	in.text = start[:len(start)-len(r.rest)]
	return in
}

func (r *reader) skipExtended() {
	const lastTruncation, memoryCopy, memoryFill = 7, 10, 11
	switch op := r.number(); {
	case op == memoryCopy:
		r.bytes(2)
	case op == memoryFill:
		r.bytes(1)
	case op > lastTruncation:
		r.giveUp()
	}
}
