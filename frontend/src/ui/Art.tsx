import type { CSSProperties } from "preact";
import { pictures } from "../../art/pictures.mjs";

export interface ArtProps {
  class?: string;
  style?: CSSProperties;
  /** The text for screen readers. Leave it empty for decoration, or inside a button that has a label. */
  label?: string;
}

/** Draws a picture from frontend/art. The picture is inline, so it needs no request that could fail. */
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
