// A night, kept up to date by its socket, and the way to change it.

import { useEffect, useRef, useState } from "preact/hooks";
import { api, type Method } from "../core/api";
import { listen } from "../core/messages";
import type { Tagged } from "../core/protocol";
import { ReconnectingSocket } from "../core/socket";
import type { Night } from "../core/wire";

/** A path under the night's own. The answer is the night, and is shown. */
export type Send = (path: string, body?: object, method?: Method) => Promise<void>;

/** For a socket that is only listened to. `onChange` hears null when it is lost. */
export class Feed extends ReconnectingSocket {
  constructor(
    path: string,
    private readonly onChange: (message: Tagged | null) => void,
  ) {
    super(path);
    this.open();
  }

  protected hear(message: Tagged): void {
    this.onChange(message);
  }

  protected lost(): void {
    this.onChange(null);
  }
}

export function useNight(first: Night, query = "") {
  const [night, setNight] = useState(first);
  const [offline, setOffline] = useState(false);
  const heard = useRef(0);
  useEffect(() => {
    const feed = new Feed(`/ws/nights/${first.id}/${query}`, (message) => {
      setOffline(!message);
      if (message?.type !== "night") return;
      heard.current++;
      setNight(message as Night);
    });
    // A socket is whoever opened it.
    return listen("identity_changed", () => feed.open());
  }, []);

  const send: Send = async (path, body, method = "POST") => {
    const before = heard.current;
    const answer = await api<Night>(`nights/${first.id}/${path}`, method, body);
    // Otherwise the socket, which never goes back in time, has the change or is about to.
    if (heard.current === before) setNight(answer);
  };
  return { night, send, offline };
}
