import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "../core/api";
import type { Frame } from "../core/protocol";
import { useTask } from "../ui/useTask";
import type { Moment, Progress } from "./report";

const POLL = 500;
// Behind other people's analyses, or after a failure.
const SLOWEST_POLL = 5000;

/** A finished match's analysis, with the moments that have been found so far. `atOnce` asks for it. */
export function useAnalysis(frame: Frame, atOnce: boolean) {
  const path = `matches/${frame.id}/analysis/`;
  const [job, setJob] = useState<Progress>();
  const [soFar, setSoFar] = useState<Moment[]>([]);
  const [asking, run] = useTask();
  const unsettled = frame.status === "finished" && (!job || job.status === "working");

  useEffect(() => {
    if (!unsettled) return;
    let [timer, wanted, pause] = [0, true, POLL];
    let moments: Moment[] = [];
    const lookIn = (wait: number) => {
      if (wanted) timer = setTimeout(look, wait);
    };
    const look = () =>
      api<Progress>(`${path}?after=${moments.length}`).then(
        (found) => {
          if (!wanted) return;
          moments = [...moments, ...(found.so_far ?? [])];
          setSoFar(moments);
          setJob(found);
          pause = found.so_far?.length ? POLL : Math.min(SLOWEST_POLL, pause * 1.2);
          lookIn(pause);
        },
        (error: ApiError) => error.code === "no_analysis" || lookIn(SLOWEST_POLL),
      );
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, unsettled]);

  const ask = () => run(() => api<Progress>(path, "POST").then(setJob));
  useEffect(() => {
    if (atOnce && job?.status === "none") ask();
  }, [!job]);

  return { job, report: job?.report ?? undefined, moments: job?.report?.moments ?? soFar, ask, asking };
}

export type Analysed = ReturnType<typeof useAnalysis>;
