// The browser's storage, which may be full or forbidden. Even naming it can throw.

class Area {
  constructor(private readonly name: "localStorage" | "sessionStorage") {}

  read(key: string): string | null {
    try {
      return window[this.name].getItem(key);
    } catch {
      return null;
    }
  }

  keys(): string[] {
    try {
      return Object.keys(window[this.name]);
    } catch {
      return [];
    }
  }

  /** Writes a value, or removes it if that is null, and returns whether it could. */
  write(key: string, value: string | null): boolean {
    try {
      if (value === null) {
        window[this.name].removeItem(key);
      } else {
        window[this.name].setItem(key, value);
      }
      return true;
    } catch {
      return false;
    }
  }
}

/** All the pages of a site share this, and so do all that are opened from files. */
export const lasting = new Area("localStorage");

/** This outlasts a reload or a crash of the tab, but not its closing. */
export const ofThisTab = new Area("sessionStorage");
