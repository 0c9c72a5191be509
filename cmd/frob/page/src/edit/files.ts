// Opens and saves files.

import { button, byId, download, fill, onClick } from "../dom";
import { say, warn } from "../shell/messages";
import { store } from "../store";
import { draftAsFile, progress } from "./draft";
import { switchTo } from "./menu";
import { openPreset } from "./methods";
import { ask, reasonOf } from "./worker";

const mostMebibytes = 16;

async function open(files: File[]): Promise<void> {
  try {
    const all = new Blob(files);
    if (all.size > mostMebibytes * 2 ** 20) {
      throw new Error(`that is over the limit of ${mostMebibytes} MiB; check that you chose the right files`);
    }
    const bytes = new Uint8Array(await all.arrayBuffer());
    const request = { files: files.map(({ name, size }) => ({ name, size })), current: store.draft.value };
    const { source, warnings } = await ask(openPreset, request, bytes);
    const news = [`Opened ${files.map((file) => file.name).join(", ")}`, ...warnings];
    store.tab.set("rules");
    switchTo(source, "own", `${news.join(". ")}.`);
  } catch (error) {
    warn(`Nothing was opened: ${reasonOf(error)}`);
  }
}

function save(path: string, text: string): void {
  const name = path.replace(/.*\//s, "");
  download(name, text, "application/octet-stream"); // a browser may add .txt to the name of plain text
  say(`Saving ${name}. If no download appears, copy the text from the page.`);
}

/** Lists the files that the preset comes with. */
function showOthers(): void {
  const others = Object.entries(draftAsFile().files);
  const list = byId("edit-others-list", HTMLElement);
  byId("edit-others", HTMLElement).hidden = others.length === 0;
  const mostListed = 100;
  const items = others.slice(0, mostListed).map(([path, text]) => button(`Save ${path}`, () => save(path, text)));
  fill(list, ...items);
}

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") === true;
}

/** Takes files that are dropped anywhere. The browser would leave the page for them, and the editor would paste them in. */
function acceptDrops(): void {
  window.addEventListener("dragover", (event) => {
    if (carriesFiles(event)) {
      event.preventDefault();
    }
  });
  const drop = (event: DragEvent) => {
    if (carriesFiles(event)) {
      event.preventDefault();
      event.stopPropagation();
      void open([...(event.dataTransfer?.files ?? [])]);
    }
  };
  window.addEventListener("drop", drop, { capture: true });
}

export function startFiles(): void {
  const picker = byId("edit-files", HTMLInputElement);
  onClick("edit-open", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be opened again
    if (files.length > 0) {
      void open(files);
    }
  });
  onClick("edit-save", () => {
    const { name, text, files } = draftAsFile();
    save(name, text);
    if (Object.keys(files).length > 0) {
      say(`Saving ${name}. It needs the files that are listed under Other files, unless you write out every value first.`);
    }
  });
  progress.listen(showOthers);
  acceptDrops();
}
