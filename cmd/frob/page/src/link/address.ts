// The fragment of the page's address.

/** Returns the fragment with its #, or "" if there is none or it only names a place in the page. */
export function fragment(): string {
  const name = location.hash.slice(1);
  return name === "" || document.getElementById(name) !== null ? "" : location.hash;
}

export function addressWith(newFragment: string): string {
  return location.href.replace(/#.*/s, "") + newFragment;
}

/** Changes the fragment without following it. */
export function showFragment(newFragment: string): void {
  if (location.hash === newFragment) {
    return;
  }
  try {
    history.replaceState(null, "", addressWith(newFragment));
  } catch {
    // A sandboxed frame may refuse, and it shows no address anyway.
  }
}
