import { useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { useCalls } from "../core/me";
import { useMessage } from "../core/messages";
import { useRefetch } from "../core/refetch";
import type { ChatLine as Line, Chat as Talk } from "../core/wire";

export type { Line };

const withLine = (lines: Line[], line: Line) =>
  lines.some(({ id }) => id === line.id) ? lines : [...lines, line].sort((one, other) => one.id - other.id);

/** Follows a table's chat. It is refetched when `status` changes, as the end reveals spectators' lines. */
export function useChat(match: string, status: string) {
  const [talk, setTalk] = useState<Talk>();
  // These lines have come since the latest fetch began, so its answer may lack them.
  const heard = useRef<Line[]>([]);

  async function load() {
    const since: Line[] = [];
    heard.current = since;
    const fresh = await api<Talk>(`matches/${match}/chat/`);
    if (heard.current === since) setTalk({ ...fresh, results: since.reduce(withLine, fresh.results) });
  }
  function add(line: Line) {
    heard.current.push(line);
    setTalk((old) => old && { ...old, results: withLine(old.results, line) });
  }

  // A sanction that begins or ends changes what the viewer may say.
  const sanctions = useCalls().results.filter(({ kind }) => kind === "ban" || kind === "sanction");
  useRefetch(load, { on: ["connected", "chat_changed"] }, [status, ...sanctions.map(({ id }) => id)].join());
  useMessage<Line & { type: "chat" }>("chat", add);
  return { talk, add };
}
