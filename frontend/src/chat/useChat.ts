import { useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { publish, useMessage } from "../core/messages";
import { useRefetch } from "../core/refetch";
import { asUserOrGuest } from "../core/session";
import type { ChatLine as Line, Chat as Talk } from "../core/wire";

export type { Line };

/** This is published once for each line that is said while the page is open. */
export interface Said {
  type: "said";
  line: Line;
}

/** After a lost connection, only this many of the lines that were missed count as news. */
const CAUGHT_UP = 2;

const withLine = (lines: Line[], line: Line) =>
  lines.some(({ id }) => id === line.id) ? lines : [...lines, line].sort((one, other) => one.id - other.id);

export function textOf({ text, forfeit }: Line): string {
  if (!forfeit) return text;
  return text ? t("From now on, the loser {forfeit}", { forfeit: text }) : t("There is no forfeit any more.");
}

/** Follows the chat of a match or a friends' table, whose route is `path`. A new `key` fetches it again. */
export function useChat(path: string, key?: string) {
  const [talk, setTalk] = useState<Talk>();
  // These lines have come since the latest fetch began, so its answer may lack them.
  const heard = useRef<Line[]>([]);
  const known = useRef(new Set<number>()).current;
  const loaded = useRef(false);

  function tell(lines: Line[], most: number) {
    const news = lines.filter(({ id }) => !known.has(id));
    for (const { id } of news) known.add(id);
    for (const line of most ? news.slice(-most) : []) publish({ type: "said", line } as Said);
  }
  async function load() {
    const since: Line[] = [];
    heard.current = since;
    const fresh = await api<Talk>(`${path}chat/`);
    if (heard.current !== since) return;
    tell(fresh.results, loaded.current ? CAUGHT_UP : 0);
    loaded.current = true;
    setTalk({ ...fresh, results: since.reduce(withLine, fresh.results) });
  }
  function add(line: Line) {
    heard.current.push(line);
    tell([line], 1);
    setTalk((old) => old && { ...old, results: withLine(old.results, line) });
  }

  // A sanction that begins or ends changes what the viewer may say.
  const sanctions = useCalls().results.filter(({ kind }) => kind === "ban" || kind === "sanction");
  useRefetch(load, { on: ["connected", "chat_changed"] }, [key, ...sanctions.map(({ id }) => id)].join());
  useMessage<Line & { type: "chat" }>("chat", add);
  const say = (text: string) => asUserOrGuest(() => api<Line>(`${path}chat/`, "POST", { text }).then(add));
  return { talk, say };
}

export type Conversation = ReturnType<typeof useChat>;
