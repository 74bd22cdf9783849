import { useEffect, useMemo, useState } from "preact/hooks";
import { addOns } from "../core/addOns";
import { useApi } from "../core/api";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import { loadBundle } from "../core/prefetch";
import type { Frame, Step } from "../core/protocol";
import type { Finding } from "./findings";
import { memoryOf } from "./memory";

export interface Check {
  steps?: Step[];
  findings?: Finding[];
  /** Why the match could not be fetched. */
  error?: Error;
}

/** Loads the code that checks a match, unless the page came with it. Returns an error if that fails. */
export function useAudit(wanted: boolean): Error | undefined {
  const [{ error }, setLoaded] = useState<{ error?: Error }>({});
  useEffect(() => {
    if (wanted && !addOns.audit)
      loadBundle("audit").then(
        () => setLoaded({}),
        () =>
          setLoaded({
            error: new Error(t("Reload the page, and try again.")),
          }),
      );
  }, [wanted]);
  return error;
}

/** Checks the cards and dice of a finished match. Nothing is fetched until `wanted` is true. */
export function useCheck(frame: Frame, wanted = true): Check {
  const { data, error } = useApi<{ steps: Step[] }>(wanted ? `matches/${frame.id}/replay/?as=all` : null);
  const failure = useAudit(wanted);
  const [steps, { audit }] = [data?.steps, addOns];
  const findings = useMemo(
    () => steps && audit?.(frame, steps, moduleOf(frame.game).chance, memoryOf(frame.id)),
    [steps, audit],
  );
  return { steps, findings, error: error ?? failure };
}
