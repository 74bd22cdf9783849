import { useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { publish, useMessage } from "../core/messages";
import { page } from "../core/page";
import type { Tagged } from "../core/protocol";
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

/** Returns whether the line was said after the page was drawn. */
export const isNews = ({ at }: Line) => Date.parse(at) > Date.parse(page.calls.now);

/**
 * Where the chat so far comes from: a fetch straight away, each connection of a friends' socket, or a fetch
 * when the key first changes. Until that fetch, there are only the lines that the socket brings.
 */
type Source = "now" | "socket" | "later";

/** Follows the chat of a match or a friends' table, whose route is `path`. A new `key` fetches it again. */
export function useChat(path: string, source: Source, key?: string) {
  const [talk, setTalk] = useState<Omit<Talk, "results">>();
  const [lines, setLines] = useState<Line[]>([]);
  // These lines have come since the latest read began, so its answer may lack them.
  const heard = useRef<Line[]>([]);
  const known = useRef(new Set<number>()).current;
  const fetched = useRef(false);

  function tell(lines: Line[], most: number) {
    const news = lines.filter(({ id }) => !known.has(id));
    for (const { id } of news) known.add(id);
    for (const line of news.slice(-most)) publish({ type: "said", line } as Said);
  }
  function show(fresh: Talk) {
    tell(fresh.results.filter(isNews), CAUGHT_UP);
    setTalk(fresh);
    setLines(heard.current.reduce(withLine, fresh.results));
  }
  async function load() {
    const since: Line[] = [];
    [heard.current, fetched.current] = [since, true];
    const fresh = await api<Talk>(`${path}chat/`);
    if (heard.current === since) show(fresh);
  }
  function add(line: Line) {
    heard.current.push(line);
    tell([line], 1);
    setLines((old) => withLine(old, line));
  }

  // A sanction that begins or ends changes what the viewer may say.
  const sanctions = useCalls().results.filter(({ kind }) => kind === "ban" || kind === "sanction");
  const version = [key, ...sanctions.map(({ id }) => id)].join();
  const [firstVersion] = useState(version);
  const preloaded = source !== "now" && !fetched.current && version === firstVersion;
  const onConnecting = source === "socket" ? [] : [preloaded ? "reconnected" : "connected"];
  useRefetch(load, { on: [...onConnecting, "chat_changed"], preloaded }, version);
  useMessage<Line & { type: "chat" }>("chat", add);
  useMessage<Tagged & { chat: Talk }>("chat_so_far", ({ chat }) => show(chat));
  useMessage("disconnected", () => source === "socket" && heard.current.splice(0));
  const say = (text: string) => asUserOrGuest(() => api<Line>(`${path}chat/`, "POST", { text }).then(add));
  return { talk, lines, say };
}

export type Conversation = ReturnType<typeof useChat>;
