// Short-lived messages, shown in the two ARIA live regions that base.html provides.

const SHOWN_FOR = 4500;
const KEPT_FOR = 15000;

const regions = ["toasts", "announcements"].flatMap((id) => document.getElementById(id) ?? []);

/** Shows a sentence for a few seconds, and reads it out. */
export function toast(text: string, tone: "info" | "error" = "info"): void {
  const note = document.createElement("p");
  note.className = `toast ${tone}`;
  note.textContent = text;
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), SHOWN_FOR);
}

/** A modal dims and silences the rest of the page, so both regions move into the topmost one. */
export function keepToastsOnTop(): void {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  top.append(...regions);
}

/** Shows an error's message as a toast. Use it as `.catch(showError)`. */
export const showError = (error: Error) => toast(error.message, "error");

/** Reads a sentence out to screen readers, and shows nothing. */
export function announce(text: string): void {
  const note = document.createElement("p");
  note.textContent = text;
  document.getElementById("announcements")?.append(note);
  setTimeout(() => note.remove(), KEPT_FOR);
}

/** Takes every message out of the page, since one may name a card or a roll. */
export function clearMessages(): void {
  for (const region of regions) region.replaceChildren();
}
