// What base.html tells scripts about the page.

import type { Calls, RuleSet } from "./protocol";

const data = document.documentElement.dataset;
const facts: { calls: Calls; origin?: string; zone?: string } = JSON.parse(
  document.getElementById("page-facts")?.textContent ?? "",
);

const site: {
  name: string;
  guests: boolean;
  sign_ups: "open" | "invitation" | "closed";
  /** By game. */
  play_now: Record<string, RuleSet>;
  languages: Record<string, string>;
} = JSON.parse(document.getElementById("site-facts")?.textContent ?? "");

/** The night or the club that a table belongs to. `url` is only for those who belong there. */
interface Occasion {
  name: string;
  url: string | null;
  /** Its number in the night's round, or null in a club. */
  table: number | null;
  /** The match was over when the page was drawn. */
  over: boolean;
}

export const page = {
  occasion: JSON.parse(document.getElementById("occasion")?.textContent ?? "null") as Occasion | null,
  /** As the host had set it when the page was drawn. */
  site,
  /** As they were when the page was drawn. `core/me` keeps them up to date. */
  calls: facts.calls,
  /** What a link for somebody else starts with, which may not be this page's own origin. */
  origin: facts.origin ?? location.origin,
  /** The time zone in which the server wrote the page's times. */
  zone: facts.zone,
  csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? data.csrf ?? "",
};
