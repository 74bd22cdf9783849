import { useEffect } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { refresh, useCalls } from "../core/me";
import { page } from "../core/page";
import type { Call, Calls } from "../core/protocol";
import { isShownAs } from "../core/session";
import { play } from "../ui/sound";
import { useTitleFlag } from "../ui/title";
import { dismissAnnouncement, useAnnouncement } from "./announcement";

export async function dismiss(call: Call): Promise<void> {
  if (call.kind === "announcement") dismissAnnouncement(call);
  else await api(`calls/${call.id}/dismiss/`, "POST").then(refresh);
}

export const useBan = () => useCalls().results.find(({ kind }) => kind === "ban");

/** It has come since the page was drawn. */
export const isNew = (call: Call) => !page.calls.results.some(({ id }) => id === call.id);

export const isDismissible = (call: Call) => call.kind !== "identity" && call.kind !== "update";

const FLAGS: Partial<Record<Call["kind"], string>> = {
  invited: t("You are challenged"),
  tournament: t("Your tournament is about to start"),
};
const PLAIN = { match: null, urgent: false, until: null, acknowledges: null, dismissed: false };
const thisPage = () => location.pathname + location.search;

/** An app on a home screen may stay open for weeks, and has no button for reloading. */
function aboutUpdate({ build }: Calls): Call[] {
  if (build === page.calls.build) return [];
  const text = t("The site has been updated since this page was opened.");
  return [{ id: "update", kind: "update", text, url: thisPage(), action: t("Reload the page"), ...PLAIN }];
}

/** The page was drawn for someone else than the browser now is. */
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
        url: `/accounts/login/?next=${encodeURIComponent(here)}`,
        action: t("Sign in"),
      };
  return [{ id: "identity", kind: "identity", ...words, ...PLAIN }];
}

/** The calls to show here, less those about the tables named. A new urgent one chimes, and flags the tab. */
export function useOpenCalls(...tablesOnShow: (string | null)[]): Call[] {
  const calls = useCalls();
  const open = calls.results.filter(
    ({ dismissed, match }) => !dismissed && !(match && tablesOnShow.includes(match)),
  );
  const urgent = open.find((call) => call.urgent && isNew(call));
  useEffect(() => {
    if (urgent) play("turn");
  }, [urgent?.id]);
  useTitleFlag(urgent && (FLAGS[urgent.kind] ?? t("Your table needs you")));
  const presses = (call: Call) => call.urgent || call.acknowledges || isNew(call);
  const all = [
    ...open.filter(presses),
    ...useAnnouncement(calls),
    ...open.filter((call) => !presses(call)),
    ...aboutUpdate(calls),
  ];
  // A rename is a call of its own, which says the new name.
  return open.some(({ acknowledges }) => acknowledges) ? all : [...all, ...aboutIdentity(calls)];
}
