import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import type { Frame } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import { useTask } from "../ui/useTask";
import type { Moment, Progress } from "./report";

/** Returns a finished match's analysis, with the moments found so far. `atOnce` starts it without a click. */
export function useAnalysis(frame: Frame, atOnce: boolean) {
  const path = `matches/${frame.id}/analysis/`;
  const [job, setJob] = useState<Progress>();
  const soFar = useRef<Moment[]>([]);
  const [asking, run] = useTask();
  const unsettled = frame.status === "finished" && (!job || job.status === "working");

  async function load() {
    const known = soFar.current;
    const found = await api<Progress>(`${path}?after=${known.length}`);
    soFar.current = [...known, ...(found.so_far ?? [])];
    setJob(found);
  }
  useRefetch(unsettled ? load : null, { subject: job && `analysis:${frame.id}`, fallback: 2000 });

  const ask = () => run(() => api<Progress>(path, "POST").then(setJob));
  useEffect(() => {
    if (atOnce && job?.status === "none") ask();
  }, [!job]);

  return {
    job,
    report: job?.report ?? undefined,
    moments: job?.report?.moments ?? soFar.current,
    ask,
    asking,
  };
}

export type Analysed = ReturnType<typeof useAnalysis>;
