// What base.html tells scripts about the page.

import type { Calls, RuleSet } from "./protocol";

const data = document.documentElement.dataset;
const facts: { calls: Calls; partial: boolean; origin?: string; zone?: string } = JSON.parse(
  document.getElementById("page-facts")?.textContent ?? "",
);

const site: {
  name: string;
  guests: boolean;
  sign_ups: "open" | "invitation" | "closed";
  /** The rules that "Play now" deals, by game. */
  play_now: Record<string, RuleSet>;
  languages: Record<string, string>;
  /** The lines of chat that are only a picture. */
  reactions: string[];
  family_friendly: boolean;
} = JSON.parse(document.getElementById("site-facts")?.textContent ?? "");

/** The night or the club that a table belongs to. `url` is only for those who belong there. */
export interface TableContext {
  name: string;
  url: string | null;
  /** The table's number in the night's round, or null in a club. */
  table: number | null;
  /** The match was over when the page was drawn. */
  over: boolean;
}

const optional = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

export const page = {
  context: optional("table-context") as TableContext | null,
  /** The games of which the viewer has finished a match. It is null unless this page can show a live table. */
  known: optional("known-games") as string[] | null,
  /** The site's settings when the page was drawn. */
  site,
  /** The viewer and their banners when the page was drawn. `core/me` keeps them up to date. */
  calls: facts.calls,
  /** The page came without the banners in `calls`. */
  partial: facts.partial,
  /** The origin for links that are shared with others. It may differ from this page's own. */
  origin: facts.origin ?? location.origin,
  /** The time zone in which the server wrote the page's times. */
  zone: facts.zone,
  csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? data.csrf ?? "",
};
