// The format of a stored edit. Every later release must read version 1.

import { lesson, type Source } from "../lesson";

export interface LessonMark {
  /** A digest of the page's path, title and preset. */
  key: string;
  path: string;
  title: string;
  /** That of the lesson's preset. */
  name: string;
}

/** It is stored as JSON, under "frob.edit." and an id. */
export interface EditRecord {
  version: 1;
  lesson: LessonMark;
  /** When the text last changed, in milliseconds since 1970. */
  saved: number;
  /** Whether it is the student's work, and not a preset from the menu. */
  isOwn: boolean;
  preset: Source;
  /** The rules that were running, if the preset had a mistake. */
  lastValid?: Source;
  seed: string;
}

/** Returns the 32-bit FNV-1a hash of the code units of a text. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return (hash >>> 0).toString(16);
}

/** Returns a text that is equal for two presets only if they are. */
export function identityOf(source: Source): string {
  return JSON.stringify([source.name, source.text, Object.entries(source.files).sort()]);
}

/** Says whether a preset is the lesson's, without any change. */
export function isHandedOut(source: Source): boolean {
  return identityOf(source) === identityOf(lesson.preset);
}

export const thisLesson: LessonMark = {
  key: digest([location.pathname, lesson.title, identityOf(lesson.preset)].join("\n")),
  path: location.pathname,
  title: lesson.title,
  name: lesson.preset.name,
};

/** Says whether a lesson is this one, or could be another version or copy of it. */
export function isRelated(other: LessonMark): boolean {
  return other.path === thisLesson.path || (other.title === thisLesson.title && other.name === thisLesson.name);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isSource(value: unknown): value is Source {
  return isObject(value) && isObject(value.files) && [value.name, value.text, ...Object.values(value.files)].every(isText);
}

function isRecord(value: unknown): value is EditRecord {
  return (
    isObject(value) &&
    value.version === 1 &&
    isObject(value.lesson) &&
    typeof value.saved === "number" &&
    typeof value.isOwn === "boolean" &&
    isSource(value.preset) &&
    (value.lastValid === undefined || isSource(value.lastValid)) &&
    isText(value.seed)
  );
}

/** Returns nothing for a record that is damaged or from a newer frob. Such a one is left as it is. */
export function parseRecord(json: string | null): EditRecord | undefined {
  try {
    const value: unknown = JSON.parse(json ?? "null");
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
