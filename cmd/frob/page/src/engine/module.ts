// The engine is a WebAssembly module, which `frob web` has compressed with gzip and written into the page in base 85.

/** The digits, in order. cmd/frob/internal/webpage/encode.go has them too, and says why they are these. */
const digits = "!#$%()*+,-./0123456789:;=?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz|~";

/** The module is not as it was written. */
export class DamagedModule extends Error {}

/** Decodes and compiles the module. */
export async function loadModule(): Promise<WebAssembly.Module> {
  const packed = decode(document.getElementById("module")?.textContent ?? "");
  return WebAssembly.compile(await unpack(packed));
}

/** Undoes gzip, whose checksum shows any change that the file has suffered. */
async function unpack(packed: Blob): Promise<ArrayBuffer> {
  try {
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch {
    throw new DamagedModule("the file is damaged; download it again");
  }
}

/** Turns each five digits into four bytes. It skips white space, which an editor may have changed. */
function decode(text: string): Blob {
  const values = new Int8Array(128).fill(-1);
  for (let value = 0; value < digits.length; value++) {
    values[digits.charCodeAt(value)] = value;
  }
  const bytes = new DataView(new ArrayBuffer(Math.ceil(text.length / 5) * 4));
  let length = 0;
  let group = 0;
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    const value = values[text.charCodeAt(i)] ?? -1;
    if (value < 0) {
      continue;
    }
    group = group * 85 + value;
    count++;
    if (count === 5) {
      bytes.setUint32(length, group);
      length += 4;
      group = 0;
      count = 0;
    }
  }
  if (count > 0) {
    // The last group is short. Filling it with the highest digit makes its leading bytes come out right.
    bytes.setUint32(length, (group + 1) * 85 ** (5 - count) - 1);
    length += count - 1;
  }
  return new Blob([new Uint8Array(bytes.buffer, 0, length)]);
}
