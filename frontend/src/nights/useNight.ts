import { useRef, useState } from "preact/hooks";
import { api, type Method } from "../core/api";
import { connectTo, requestOr } from "../core/connection";
import { me as viewer } from "../core/me";
import { listen } from "../core/messages";
import type { Night } from "../core/wire";

/** Sends a request to a path under the night's own. The answer is the changed night, which is then shown. */
export type Send = (path: string, body?: object, method?: Method) => Promise<Night>;

export const SPECTATOR = "?as=spectator";

/** Connects the page's socket to a night, for the life of the page, and returns the night as it now is. */
export function useNight(first: Night, query = "") {
  const [night, setNight] = useState(first);
  const [offline, setOffline] = useState(false);
  const heard = useRef(0);
  // This runs before any effect, or the page would first connect to /ws/me/.
  useState(() => {
    listen<Night>("night", (latest) => {
      heard.current++;
      setNight(latest);
    });
    listen("connected", () => setOffline(false));
    listen("disconnected", () => setOffline(true));
    connectTo(`/ws/nights/${first.id}/${query}`);
  });

  const send: Send = async (path, body, method = "POST") => {
    const before = heard.current;
    const answer = await api<Night>(`nights/${first.id}/${path}`, method, body);
    // If the socket has spoken meanwhile, it has shown the change or is about to. The answer may be older.
    if (heard.current === before) setNight(answer);
    return answer;
  };

  /** Joins the night. A whole room may do so at once, so the socket is used if it is up. */
  const join = () =>
    requestOr<Night, unknown>({ type: "attend" }, ["night", ({ me }) => me?.state === "in"], joinByRequest);

  async function joinByRequest(): Promise<unknown> {
    if (offline) return send("join/");
    await api(`nights/${first.id}/join/`, "POST", {}, "return=minimal");
    const me = { username: viewer()?.username ?? "", organiser: false };
    setNight((old) => ({ ...old, me: { ...me, ...old.me, state: "in" } }));
  }
  return { night, send, join, offline };
}
