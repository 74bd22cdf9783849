import { Art, type ArtProps } from "./Art";

export type IconName =
  | "back"
  | "bell"
  | "book"
  | "bot"
  | "chart"
  | "chat"
  | "check"
  | "clock"
  | "close"
  | "copy"
  | "download"
  | "eye"
  | "first"
  | "flag"
  | "flame"
  | "globe"
  | "hint"
  | "last"
  | "link"
  | "list"
  | "lock"
  | "menu"
  | "minus"
  | "muted"
  | "next"
  | "offline"
  | "pause"
  | "people"
  | "play"
  | "plus"
  | "repeat"
  | "share"
  | "sound"
  | "theme"
  | "trophy"
  | "user"
  | "warning";

export function Icon({ name, ...props }: ArtProps & { name: IconName }) {
  return <Art {...props} kind="icon" box="24 24" id={`icon-${name}`} />;
}
