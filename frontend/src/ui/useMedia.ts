import { useEffect, useState } from "preact/hooks";

/** The width from which a side panel fits beside the table. The style sheets use the same width. */
export const WIDE = "(width >= 60rem)";

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    media.onchange = () => setMatches(media.matches);
    return () => {
      media.onchange = null;
    };
  }, [query]);
  return matches;
}
