import type { CSSProperties } from "preact";
import { page } from "../core/page";

export interface ArtProps {
  class?: string;
  style?: CSSProperties;
  /** What a screen reader hears. Empty for decoration, or where a button round it has the name. */
  label?: string;
}

/** A picture from the sprite that frontend/art draws. */
export function Art({ id, box, kind, ...props }: ArtProps & { id: string; box: string; kind: string }) {
  return (
    <svg
      class={`${kind} ${props.class ?? ""}`}
      style={props.style}
      viewBox={`0 0 ${box}`}
      role="img"
      aria-label={props.label || undefined}
      aria-hidden={!props.label}
    >
      <use href={`${page.art}#${id}`} />
    </svg>
  );
}
