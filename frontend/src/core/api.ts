import { useEffect, useState } from "preact/hooks";
import { page } from "./page";

/** A refusal or a failure. Its message is a sentence for a person. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

type Method = "GET" | "POST" | "PATCH" | "DELETE";

/** Calls a route under /api/v1/ with the browser's session. Throws ApiError. */
export async function api<Answer>(path: string, method: Method = "GET", body?: object): Promise<Answer> {
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": page.csrfToken() },
    body: method === "GET" ? undefined : JSON.stringify(body ?? {}),
  }).catch(() => {
    throw new ApiError(0, "offline", "Taproom cannot be reached. Check your connection and try again.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const detail = answer?.detail ?? "Something went wrong on our side. Please try again.";
  throw new ApiError(response.status, answer?.code ?? "server_error", detail);
}

/** Fetches a route, and again every `refresh` milliseconds while the tab is in view. */
export function useApi<Answer>(path: string | null, refresh?: number): { data?: Answer; error?: ApiError } {
  const [state, setState] = useState<{ path?: string; data?: Answer; error?: ApiError }>({});
  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    const load = () =>
      api<Answer>(path).then(
        (data) => wanted && setState({ path, data }),
        (error) => wanted && setState((old) => ({ ...(old.path === path && old), path, error })),
      );
    load();
    const timer = refresh && setInterval(() => document.hidden || load(), refresh);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [path, refresh]);
  return state.path === path ? state : {};
}
