// Go's package os expects the file functions of Node. These give it a disk in
// memory, so that presets and output folders work as on the command line.

import { Disk, DiskError, Entry } from "./disk";

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_TRUNC: 8, O_APPEND: 16, O_EXCL: 32, O_DIRECTORY: 64 };

interface OpenFile {
  entry: Entry;
  position: number;
  appends: boolean;
}

const disk = new Disk();
const openFiles = new Map<number, OpenFile>();
const standardError = 2;
let lastDescriptor = standardError;

function open(path: string, flags: number): number {
  const has = (flag: number) => (flags & flag) !== 0;
  const { siblings, name } = disk.place(path);
  if (has(constants.O_CREAT) && (has(constants.O_EXCL) || !siblings.has(name))) {
    disk.add(path, new Entry());
  }
  const entry = disk.find(path);
  const isFolder = entry.children !== undefined;
  if (isFolder && has(constants.O_WRONLY | constants.O_RDWR)) {
    throw new DiskError("EISDIR");
  }
  if (!isFolder && has(constants.O_DIRECTORY)) {
    throw new DiskError("ENOTDIR");
  }
  if (has(constants.O_TRUNC)) {
    entry.resize(0);
  }
  lastDescriptor++;
  openFiles.set(lastDescriptor, { entry, position: 0, appends: has(constants.O_APPEND) });
  return lastDescriptor;
}

function opened(descriptor: number): OpenFile {
  const file = openFiles.get(descriptor);
  if (file === undefined) {
    throw new DiskError("EBADF");
  }
  return file;
}

/** Reads at a position, or if that is null, where the last read or write ended. */
function read(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null): number {
  const file = opened(descriptor);
  if (file.entry.children !== undefined) {
    throw new DiskError("EISDIR");
  }
  const bytes = file.entry.from(position ?? file.position).subarray(0, length);
  buffer.set(bytes, offset);
  if (position === null) {
    file.position += bytes.length;
  }
  return bytes.length;
}

function write(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null): number {
  const file = opened(descriptor);
  const start = file.appends ? file.entry.size : (position ?? file.position);
  file.entry.write(start, buffer.subarray(offset, offset + length));
  if (position === null) {
    file.position = start + length;
  }
  return length;
}

function describe(entry: Entry) {
  const isFolder = entry.children !== undefined;
  const times = { atimeMs: entry.changed, mtimeMs: entry.changed, ctimeMs: entry.changed };
  const unused = { dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 };
  const mode = isFolder ? 0o040777 : 0o100666;
  return { ...times, ...unused, ino: entry.number, size: entry.size, mode, isDirectory: () => isFolder };
}

type Callback<Result> = (error: DiskError | null, result?: Result) => void;

/** Makes a function take a callback as its last argument, as those of Node do. */
function withCallback<Args extends unknown[], Result>(work: (...args: Args) => Result) {
  return (...given: unknown[]): void => {
    const callback = given.pop() as Callback<Result>;
    let result: Result;
    try {
      result = work(...(given as Args));
    } catch (error) {
      callback(error instanceof DiskError ? error : new DiskError("ENOSPC")); // the only other failure is of memory
      return;
    }
    callback(null, result);
  };
}

/** Replaces what wasm_exec.js has put in the place of files. What Go prints goes to a function. */
export function installFiles(print: (text: string) => void): void {
  const decoder = new TextDecoder();
  const writeSync = (_descriptor: number, bytes: Uint8Array): number => {
    print(decoder.decode(bytes));
    return bytes.length;
  };
  const stat = withCallback((path: string) => describe(disk.find(path)));
  const ignore = withCallback(() => undefined);
  const globals = globalThis as unknown as Record<"fs" | "process" | "path", object>;
  Object.assign(globals.fs, {
    constants,
    writeSync,
    open: withCallback(open),
    close: withCallback((descriptor: number) => openFiles.delete(descriptor)),
    read: withCallback(read),
    write: withCallback((...args: Parameters<typeof write>) => (args[0] <= standardError ? writeSync(args[0], args[1]) : write(...args))),
    ftruncate: withCallback((descriptor: number, size: number) => {
      opened(descriptor).entry.resize(size);
    }),
    stat,
    lstat: stat,
    fstat: withCallback((descriptor: number) => describe(opened(descriptor).entry)),
    readdir: withCallback((path: string) => [...disk.list(path).keys()]),
    mkdir: withCallback((path: string) => {
      disk.add(path, new Entry(new Map()));
    }),
    rmdir: withCallback((path: string) => {
      disk.remove(path, true);
    }),
    unlink: withCallback((path: string) => {
      disk.remove(path, false);
    }),
    rename: withCallback((from: string, to: string) => {
      disk.move(from, to);
    }),
    chmod: ignore,
    fchmod: ignore,
  });
  const resolve = (path: string) => "/" + disk.names(path).join("/");
  Object.assign(globals.path, { resolve });
  Object.assign(globals.process, {
    cwd: () => disk.workingFolder,
    chdir: (path: string) => {
      disk.workingFolder = resolve(path);
    },
  });
}
