import { useRef, useState } from "preact/hooks";
import { keyFor, noteAnswered } from "./idempotency";
import { t } from "./language";
import { publish } from "./messages";
import { page } from "./page";
import type { Refusal } from "./protocol";
import { type Freshness, useRefetch } from "./refetch";

/** A refusal or a failure. Its message is a sentence for a person. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    /** The key of the option at fault. */
    readonly field?: string,
  ) {
    super(detail);
  }
}

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

const FAILURE: Refusal = {
  code: "server_error",
  detail: t("Something went wrong on our side. Please try again."),
};

/** This is published when an answer says that the request has made the visitor a guest. */
export interface BecameGuest {
  type: "became_guest";
  username: string;
}

/** What a write may ask for in the `Prefer` header: see docs/api.md. */
type Preference = "guest" | "return=minimal";

async function send<Answer>(
  path: string,
  method: Method,
  body?: string,
  key?: string,
  prefer?: Preference,
): Promise<Answer> {
  const csrfToken = page.csrfToken();
  const preferences = prefer ? `plain-words, ${prefer}` : "plain-words";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken, Prefer: preferences };
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: key ? { ...headers, "Idempotency-Key": key } : headers,
    body,
  }).catch(() => {
    throw new ApiError(0, "offline", t("The site cannot be reached. Check your connection and try again."));
  });
  const username = prefer === "guest" && response.headers.get("Taproom-Guest");
  // Another tab has signed in meanwhile, which changed the CSRF token.
  if (response.status === 403 && !username && csrfToken !== page.csrfToken())
    return send(path, method, body, key, prefer);
  // A proxy's 5xx does not say whether the server acted.
  if (key && response.status < 500) noteAnswered(key);
  const answer = await response.json().catch(() => null);
  if (username) publish({ type: "became_guest", username } as BecameGuest);
  if (response.ok) return answer;
  if (response.status === 401) publish({ type: "calls_changed" });
  const refusal: Refusal = answer?.detail ? answer : FAILURE;
  throw new ApiError(response.status, refusal.code, refusal.detail, refusal.field);
}

/** Calls a route under /api/v1/ as the viewer. A write that is repeated is done once. Throws ApiError. */
export function api<Answer>(
  path: string,
  method: Method = "GET",
  body?: object,
  prefer?: Preference,
): Promise<Answer> {
  if (method === "GET") return send(path, method);
  const json = JSON.stringify(body ?? {});
  return send(path, method, json, keyFor(`${method} ${path} ${json}`), prefer);
}

/** Sends a POST with no idempotency key. Use it where a repeat does no harm. */
export const plainPost = <Answer>(path: string, body: object = {}) =>
  send<Answer>(path, "POST", JSON.stringify(body));

/**
 * Fetches a route, unless the page came with its `first` answer, and tries again after a failure.
 * With `freshness`, it also fetches the route again whenever that has changed.
 */
export function useApi<Answer>(
  path: string | null,
  freshness: Freshness = { on: [] },
  first?: Answer,
): { data?: Answer; error?: ApiError } {
  const [state, setState] = useState<{ path?: string | null; data?: Answer; error?: ApiError }>(
    first ? { path, data: first } : {},
  );
  const wanted = useRef(path);
  wanted.current = path;
  async function load(path: string) {
    try {
      const data = await api<Answer>(path);
      if (wanted.current === path) setState({ path, data });
    } catch (error) {
      if (wanted.current === path)
        setState((old) => ({ ...(old.path === path && old), path, error: error as ApiError }));
      throw error;
    }
  }
  const accept = (data: Answer) => setState({ path, data });
  useRefetch(path === null ? null : () => load(path), { ...freshness, preloaded: !!first, accept }, path);
  return state.path === path ? state : {};
}
