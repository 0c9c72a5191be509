// The theme is the system's, until the student chooses the other one.

import { byId } from "../dom";
import { lasting } from "../link/storage";
import { store } from "../store";

const storageKey = "frob.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const button = byId("theme-switch", HTMLButtonElement);

/** This is undefined while the page follows the system. */
let chosen: string | undefined;

function systemTheme(): "light" | "dark" {
  return systemIsDark.matches ? "dark" : "light";
}

function apply(): void {
  const theme = chosen === "light" || chosen === "dark" ? chosen : systemTheme();
  document.documentElement.dataset.theme = theme;
  button.setAttribute("aria-pressed", String(theme === "dark"));
  store.theme.set(theme);
}

function chooseOther(): void {
  const other = store.theme.value === "dark" ? "light" : "dark";
  chosen = other === systemTheme() ? undefined : other;
  apply();
  lasting.write(storageKey, chosen ?? null);
}

export function startTheme(): void {
  chosen = lasting.read(storageKey) ?? undefined;
  apply();
  button.addEventListener("click", chooseOther);
  systemIsDark.addEventListener("change", apply);
}
