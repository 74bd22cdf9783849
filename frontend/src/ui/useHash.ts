import { useState } from "preact/hooks";
import { useListener } from "./useListener";

/**
 * Returns the `#` part with which the page was opened, and any that a link has led to since. It is a new
 * object each time, because the page may have rewritten its address in between.
 */
export function useHash(): { text: string } {
  const read = () => ({ text: location.hash.slice(1) });
  const [hash, setHash] = useState(read);
  useListener("hashchange", () => setHash(read));
  return hash;
}
