// Keeps the last batch for as long as the tab is open, so that a reload does not lose it. A phone reloads a page that has
// been out of sight for a while. This format may change freely, since its key has frob's version in it.

import { lesson } from "../lesson";
import { thisLesson } from "../link/record";
import { ofThisTab } from "../link/storage";
import type { Finished } from "./runner";

const key = `frob.batch.${lesson.version}.${thisLesson.key}`;

/** The zip is in base 64. */
type Kept = Omit<Finished, "zip"> & { zip: string };

/** Browsers give a site about 5 MB, and the page's other keys need room too. */
const mostZipBytes = 1_000_000;

/** Returns whether the batch could be kept. The one before it is forgotten in either case. */
export function keepBatch(batch: Finished): boolean {
  ofThisTab.write(key, null);
  if (batch.zip.length > mostZipBytes) {
    return false;
  }
  const characters = Array.from(batch.zip, (byte) => String.fromCharCode(byte));
  const kept: Kept = { ...batch, zip: btoa(characters.join("")) };
  return ofThisTab.write(key, JSON.stringify(kept));
}

export function keptBatch(): Finished | undefined {
  const json = ofThisTab.read(key);
  if (json === null) {
    return undefined;
  }
  const kept = JSON.parse(json) as Kept;
  return { ...kept, zip: Uint8Array.from(atob(kept.zip), (character) => character.charCodeAt(0)) };
}
