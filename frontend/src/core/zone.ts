// Times in the viewer's own zone. The server writes them so once it has the cookie; see config/times.py.

import { page } from "./page";

const A_YEAR = 365 * 86400;

type Style = "month" | "day" | "short_day" | "moment" | "short_moment" | "clock";

export function inWords(at: string, style: Style = "moment"): string {
  const date = new Date(at);
  const month = date.toLocaleString("en-GB", { month: "long" });
  const monthAndYear = `${style.startsWith("short") ? month.slice(0, 3) : month} ${date.getFullYear()}`;
  const clock = date.toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
  if (style === "month" || style === "clock") return style === "month" ? monthAndYear : clock;
  return `${date.getDate()} ${monthAndYear}${style.endsWith("moment") ? `, ${clock}` : ""}`;
}

export function adoptOwnZone(): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (timeZone === page.zone && timeZone !== "UTC") return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs TLS, which a LAN lacks
  document.cookie = `zone=${timeZone}; path=/; max-age=${A_YEAR}; samesite=lax`;
  for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-style]")) {
    time.textContent = inWords(time.dateTime, time.dataset.style as Style);
  }
}
