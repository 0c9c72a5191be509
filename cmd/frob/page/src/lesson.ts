// What the instructor has put in the page.

import { textOf } from "./dom";

/** A preset as the page holds it. It is browser.Source in Go. */
export interface Source {
  /** The name of its file, such as mine.toml. If it is that of a built-in preset, Go does not read the text. */
  name: string;
  text: string;
  /** What it extends and reads, by their paths from its folder. */
  files: Record<string, string>;
}

export interface Lesson {
  title: string;
  preset: Source;
  /** The version of the frob that wrote the page. */
  version: string;
}

export const lesson = JSON.parse(textOf("lesson")) as Lesson;
