// Formats times in the viewer's zone. A cookie lets the server do the same: see config/i18n/times.py.

import { language } from "./language";
import { page } from "./page";
import { rememberInCookie } from "./preferences";

type Style = "month" | "day" | "short_day" | "moment" | "short_moment" | "clock";

export function inWords(at: string, style: Style = "moment"): string {
  const date = new Date(at);
  const clock = date.toLocaleTimeString(language, { timeStyle: "short" });
  if (style === "clock") return clock;
  if (style === "month") return date.toLocaleDateString(language, { month: "long", year: "numeric" });
  const dateStyle = style.startsWith("short") ? "medium" : "long";
  const day = date.toLocaleDateString(language, { dateStyle }).replace("Sept ", "Sep "); // as Django has it
  return style.endsWith("moment") ? `${day}, ${clock}` : day;
}

export function adoptOwnZone(): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (timeZone === page.zone && timeZone !== "UTC") return;
  rememberInCookie("zone", timeZone);
  for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-style]")) {
    time.textContent = inWords(time.dateTime, time.dataset.style as Style);
  }
}
