// What a match's own page and a friends' table both need in order to play one match.

import { useEffect } from "preact/hooks";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import { page } from "../core/page";
import type { Frame } from "../core/protocol";
import { useAudit } from "../fairness/useCheck";
import { useBan } from "../notifications/useBanners";
import { useTitleFlag } from "../ui/title";
import { PauseStrip, showsPause } from "./Pause";
import { whyNotPlaying } from "./phrases";
import { useTips } from "./Tips";
import type { Alerts } from "./TopBar";
import { type EarlierLog, useMatch } from "./useMatch";
import { useSharedPhone } from "./useSharedPhone";

function timeoutWarning({ timeouts, timeouts_to_forfeit: most, origin }: Frame): string | undefined {
  if (!timeouts) return undefined;
  if (origin === "night") {
    return t("You ran out of time: {timeouts} of {most} turns. Your clock is short until you move.", {
      timeouts,
      most,
    });
  }
  return t("You ran out of time: {timeouts} of {most} turns in a row. At {most} you forfeit the match.", {
    timeouts,
    most,
  });
}

export function usePlay(first: Frame, log?: EarlierLog) {
  const module = moduleOf(first.game);
  const match = useMatch(first, module, log);
  const { frame } = match;
  const phone = useSharedPhone(frame, module);
  useAudit(frame.me !== null && frame.seq > 0); // an upgrade during the match would take its file away
  const banned = !!useBan();
  const { tip, teaching } = useTips(frame, module, !page.known?.includes(first.game));
  // The page may go on to another game, in which the viewer is then no newcomer.
  const finished = frame.status === "finished" && frame.seat !== null;
  useEffect(() => void (finished && page.known?.push(frame.game)), [finished]);
  useTitleFlag(frame.prompt === null ? null : t("Your turn"));

  const canResign = frame.status === "playing" && !whyNotPlaying(frame, module, banned);
  const alerts: Alerts = {
    trouble: match.trouble,
    strip: showsPause(frame) && <PauseStrip frame={frame} />,
    warning: canResign ? timeoutWarning(frame) : undefined,
    note: frame.clock_reset
      ? t("The server was interrupted, so the lost time has been given back.")
      : undefined,
    tip,
  };
  const attributes = {
    "data-status": frame.status,
    "data-origin": frame.origin,
    "data-match": frame.id,
    "data-seq": frame.seq,
    "data-seat": frame.seat ?? undefined,
    "data-prompt": frame.prompt ?? undefined,
    "data-busy": match.busy || undefined,
  };
  return { module, match, phone, banned, teaching, canResign, alerts, attributes };
}

export type Play = ReturnType<typeof usePlay>;
