import type { CSSProperties } from "preact";
import { pictures } from "../../art/pictures.mjs";

export interface ArtProps {
  class?: string;
  style?: CSSProperties;
  /** What a screen reader hears. Empty for decoration, or where a button round it has the name. */
  label?: string;
}

/** A picture from frontend/art. It is drawn in place, so it needs no request, which could fail or be refused. */
export function Art({ id, box, kind, ...props }: ArtProps & { id: string; box: string; kind: string }) {
  return (
    <svg
      class={`${kind} ${props.class ?? ""}`}
      style={props.style}
      viewBox={`0 0 ${box}`}
      role="img"
      aria-label={props.label || undefined}
      aria-hidden={!props.label}
      data-picture={id}
      dangerouslySetInnerHTML={{ __html: pictures[id] ?? "" }}
    />
  );
}
