import { useMemo } from "preact/hooks";
import { type ApiError, useApi } from "../core/api";
import { moduleOf } from "../core/games";
import type { Frame, Step } from "../core/protocol";
import { audit, type Finding } from "./audit";
import { memoryOf } from "./memory";

export interface Check {
  steps?: Step[];
  findings?: Finding[];
  /** Why the match could not be fetched. */
  error?: ApiError;
}

/** Checks the cards and dice of a finished match. Nothing is fetched until `wanted` is true. */
export function useCheck(frame: Frame, wanted = true): Check {
  const { data, error } = useApi<{ steps: Step[] }>(wanted ? `matches/${frame.id}/replay/?as=all` : null);
  const steps = data?.steps;
  const findings = useMemo(
    () => steps && audit(frame, steps, moduleOf(frame.game).chance, memoryOf(frame.id)),
    [steps],
  );
  return { steps, findings, error };
}
