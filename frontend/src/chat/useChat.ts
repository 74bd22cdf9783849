import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { useCalls } from "../core/me";
import { useMessage } from "../core/messages";
import type { ChatLine as Line, Chat as Talk } from "../core/wire";

export type { Line };

const withLine = (lines: Line[], line: Line) =>
  lines.some(({ id }) => id === line.id) ? lines : [...lines, line].sort((one, other) => one.id - other.id);

/** A table's chat. It is fetched again when `status` changes, as the end lets spectators' lines through. */
export function useChat(match: string, status: string) {
  const [talk, setTalk] = useState<Talk>();
  // Lines heard since the latest fetch began, which its answer may lack.
  const heard = useRef<Line[]>([]);

  function load() {
    const since: Line[] = [];
    heard.current = since;
    api<Talk>(`matches/${match}/chat/`).then(
      (fresh) =>
        heard.current === since && setTalk({ ...fresh, results: since.reduce(withLine, fresh.results) }),
      () => {}, // the table shows a lost connection, and reconnecting fetches again
    );
  }
  function add(line: Line) {
    heard.current.push(line);
    setTalk((old) => old && { ...old, results: withLine(old.results, line) });
  }

  // A sanction that begins or ends changes what the viewer may say.
  const sanctions = useCalls().results.filter(({ kind }) => kind === "ban" || kind === "sanction");
  useEffect(load, [status, sanctions.map(({ id }) => id).join()]);
  useMessage("connected", load);
  useMessage("chat_changed", load);
  useMessage<Line & { type: "chat" }>("chat", add);
  return { talk, add };
}
