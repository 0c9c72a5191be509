// A file system in memory. Errors have the codes of POSIX, which Go turns into its own.

export class DiskError extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

let lastNumber = 0;

/** A file, or a folder if it has children. */
export class Entry {
  readonly number = ++lastNumber;
  size = 0;
  changed = Date.now();
  private bytes = new Uint8Array(0);

  constructor(readonly children?: Map<string, Entry>) {}

  /** Returns the contents from a position on, without copying them. */
  from(position: number): Uint8Array {
    return this.bytes.subarray(Math.min(position, this.size), this.size);
  }

  resize(size: number): void {
    if (size > this.bytes.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.bytes.length));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.fill(0, size, this.size);
    this.size = size;
    this.changed = Date.now();
  }

  write(position: number, bytes: Uint8Array): void {
    this.resize(Math.max(this.size, position + bytes.length));
    this.bytes.set(bytes, position);
  }
}

/** Where an entry is, or would be. */
export interface Place {
  siblings: Map<string, Entry>;
  name: string;
}

export class Disk {
  workingFolder = "/";
  private readonly root = new Entry(new Map());

  /** Returns the names that lead from the root to a path. */
  names(path: string): string[] {
    const whole = path.startsWith("/") ? path : `${this.workingFolder}/${path}`;
    const names: string[] = [];
    for (const name of whole.split("/")) {
      if (name === "..") {
        names.pop();
      } else if (name !== "" && name !== ".") {
        names.push(name);
      }
    }
    return names;
  }

  find(path: string): Entry {
    return this.follow(this.names(path));
  }

  list(path: string): Map<string, Entry> {
    return childrenOf(this.find(path));
  }

  place(path: string): Place {
    const names = this.names(path);
    const name = names.pop();
    if (name === undefined) {
      return { siblings: new Map([["/", this.root]]), name: "/" };
    }
    return { siblings: childrenOf(this.follow(names)), name };
  }

  add(path: string, entry: Entry): void {
    const { siblings, name } = this.place(path);
    if (siblings.has(name)) {
      throw new DiskError("EEXIST");
    }
    siblings.set(name, entry);
  }

  remove(path: string, isFolder: boolean): void {
    const children = this.find(path).children;
    if (isFolder !== (children !== undefined)) {
      throw new DiskError(isFolder ? "ENOTDIR" : "EISDIR");
    }
    if (children !== undefined && children.size > 0) {
      throw new DiskError("ENOTEMPTY");
    }
    const { siblings, name } = this.place(path);
    siblings.delete(name);
  }

  move(from: string, to: string): void {
    const entry = this.find(from);
    const source = this.place(from);
    const target = this.place(to);
    source.siblings.delete(source.name);
    target.siblings.set(target.name, entry);
  }

  private follow(names: string[]): Entry {
    let entry = this.root;
    for (const name of names) {
      const child = childrenOf(entry).get(name);
      if (child === undefined) {
        throw new DiskError("ENOENT");
      }
      entry = child;
    }
    return entry;
  }
}

function childrenOf(folder: Entry): Map<string, Entry> {
  if (folder.children === undefined) {
    throw new DiskError("ENOTDIR");
  }
  return folder.children;
}
