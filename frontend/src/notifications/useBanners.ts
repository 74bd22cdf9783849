import { useEffect } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { refresh, useCalls } from "../core/me";
import { page } from "../core/page";
import type { Call, Calls } from "../core/protocol";
import { isShownAs } from "../core/session";
import { unsent } from "../pad/unsent";
import { signInLink } from "../ui/signIn";
import { play } from "../ui/sound";
import { useTitleFlag } from "../ui/title";
import { dismissAnnouncement, useAnnouncement } from "./announcement";

export async function dismiss(call: Call): Promise<void> {
  if (call.kind === "announcement") dismissAnnouncement(call);
  else await api(`calls/${call.id}/dismiss/`, "POST").then(refresh);
}

export const useBan = () => useCalls().results.find(({ kind }) => kind === "ban");

/** Returns whether the banner has appeared since the page was drawn. */
export const isNew = (call: Call) => !page.calls.results.some(({ id }) => id === call.id);

export const isDismissible = (call: Call) => !["identity", "update", "unsent"].includes(call.kind);

/** The inbox lists invitations itself. A night's or a club's page needs no banner that leads to it. */
const isNeedlessHere = ({ kind, url }: Call, here = location.pathname) =>
  kind === "invited" ? here === "/inbox/" : kind !== "notice" && url === here && /^\/[nc]\//.test(here);

const FLAGS: Partial<Record<Call["kind"], string>> = {
  invited: t("You are challenged"),
  tournament: t("Your tournament is about to start"),
};
const PLAIN = { match: null, urgent: false, until: null, acknowledges: null, dismissed: false };
const thisPage = () => location.pathname + location.search;

/**
 * Offers a reload after an upgrade. An app on a home screen may stay open for weeks, and has no such button.
 */
function aboutUpdate({ build }: Calls): Call[] {
  if (build === page.calls.build) return [];
  const text = t("The site has been updated since this page was opened.");
  return [{ id: "update", kind: "update", text, url: thisPage(), action: t("Reload the page"), ...PLAIN }];
}

/** Leads back to each score pad whose entries were still waiting when it was closed. */
const aboutUnsent = (onShow: (string | null)[]): Call[] =>
  Object.entries(unsent())
    .filter(([card]) => !onShow.includes(card))
    .map(([id, { url }]) => {
      const text = t("A score pad on this phone has entries that were never sent.");
      return { id, kind: "unsent", text, url, action: t("Send them"), ...PLAIN };
    });

/** Returns a banner if the page was drawn for another user than the browser is now signed in as. */
function aboutIdentity({ me }: Calls): Call[] {
  if (isShownAs(me?.username)) return [];
  const here = thisPage();
  const words = me
    ? {
        text: t("You are now {name}.", { name: me.nickname || me.username }),
        url: here,
        action: t("Reload the page"),
      }
    : {
        text: t("You are no longer signed in."),
        url: signInLink(),
        action: t("Sign in"),
      };
  return [{ id: "identity", kind: "identity", ...words, ...PLAIN }];
}

/**
 * Returns the banners to show, except those about these tables. A new urgent one chimes and flags the tab.
 */
export function useBanners(...tablesOnShow: (string | null)[]): Call[] {
  const calls = useCalls();
  const open = calls.results.filter(
    (call) => !call.dismissed && !(call.match && (tablesOnShow.includes(call.match) || isNeedlessHere(call))),
  );
  const urgent = open.find((call) => call.urgent && isNew(call));
  useEffect(() => {
    if (urgent) play("turn");
  }, [urgent?.id]);
  useTitleFlag(urgent && (FLAGS[urgent.kind] ?? t("Your table needs you")));
  const presses = (call: Call) => call.urgent || call.acknowledges || isNew(call);
  const shown = open.filter((call) => !isNeedlessHere(call));
  const all = [
    ...shown.filter(presses),
    ...aboutUnsent(tablesOnShow),
    ...useAnnouncement(calls),
    ...shown.filter((call) => !presses(call)),
    ...aboutUpdate(calls),
  ];
  // A moderator's rename has a banner of its own, which gives the new name.
  return open.some(({ acknowledges }) => acknowledges) ? all : [...all, ...aboutIdentity(calls)];
}
