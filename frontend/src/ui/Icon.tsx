import type { PATHS } from "../../art/icons.mjs";
import { Art, type ArtProps } from "./Art";

export type IconName = keyof typeof PATHS;

export function Icon({ name, ...props }: ArtProps & { name: IconName }) {
  return <Art {...props} kind="icon" box="24 24" id={`icon-${name}`} />;
}
