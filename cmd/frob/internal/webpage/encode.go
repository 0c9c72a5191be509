package webpage

import "encoding/binary"

// digits are those of the base 85 in which the module is written; src/engine/module.ts has them too.
// They are the printable ASCII characters but for < > & " ' ` \ { and }, which mean something to HTML or to
// the sites that a page passes through. Base 64 would make the page larger by a fifteenth.
const digits = "!#$%()*+,-./0123456789:;=?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz|~"

// groupsPerLine keeps the lines short enough for a text editor, and for mail.
const groupsPerLine = 180

// encodeModule writes each four bytes as five digits, the most significant first. A last group of fewer
// bytes has as many digits fewer, as in Ascii85.
func encodeModule(data []byte) string {
	text := make([]byte, 0, len(data)*13/10)
	for start := 0; start < len(data); start += 4 {
		if start%(4*groupsPerLine) == 0 {
			text = append(text, '\n')
		}
		var bytes [4]byte
		count := copy(bytes[:], data[start:])
		number := binary.BigEndian.Uint32(bytes[:])
		var group [5]byte
		for i := 4; i >= 0; i-- {
			group[i] = digits[number%85]
			number /= 85
		}
		text = append(text, group[:count+1]...)
	}
	return string(text)
}
