import "./screen.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { Logo } from "../ui/pieces";
import { termsOf } from "./phrases";
import { TableMenu } from "./TableMenu";
import { TableRules } from "./TableRules";

interface Props extends MatchProps {
  title: string;
  canResign?: boolean;
  children?: ComponentChildren;
}

export function TopBar({ frame, game, title, canResign = false, children }: Props) {
  const [open, setOpen] = useState<"rules" | "menu" | null>(null);
  const close = () => setOpen(null);
  return (
    <div class="top-bar">
      <a class="button quiet square" href="/" aria-label="Taproom home">
        <Logo />
      </a>
      <hgroup>
        <h1>{title}</h1>
        <p>{termsOf(frame, game)}</p>
      </hgroup>
      {children}
      <IconButton icon="book" label="Rules" onClick={() => setOpen("rules")} />
      <IconButton icon="menu" label="Menu" onClick={() => setOpen("menu")} />
      {open === "rules" && (
        <Dialog title="This table’s rules" onClose={close}>
          <TableRules frame={frame} game={game} />
        </Dialog>
      )}
      {open === "menu" && <TableMenu frame={frame} canResign={canResign} onClose={close} />}
    </div>
  );
}
