import type { ComponentChildren } from "preact";
import { useSize } from "../../table/useSize";
import { Card } from "../../ui/pieces";
import { type Bunch, powerLabel } from "./cards";
import { spread } from "./hand";
import type { Roles } from "./types";
import { bunchName } from "./words";

const MOST_FANNED = 4;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface BunchProps {
  roles: Roles;
  bunch: Bunch;
  /** A "playable" bunch is highlighted, a "jumping" one glows, and a "dim" one is faded. */
  look?: "playable" | "jumping" | "dim" | "idle";
  lifted: (number | undefined)[];
  autofocus?: boolean;
  /** Tells screen readers where the bunch lies. */
  where?: string;
  /** The number of these cards that a better move would have used. */
  better?: number;
  sent?: boolean;
  onTap(): void;
}

/** Draws a bunch, which is one or more cards that do the same job, as a single button. */
export function BunchButton({
  roles,
  bunch,
  look,
  lifted,
  autofocus,
  where,
  better,
  sent,
  onTap,
}: BunchProps) {
  const power = powerLabel(roles, bunch[0].card);
  const fanned = bunch.slice(0, MOST_FANNED);
  return (
    <button
      type="button"
      class={`piece sh-bunch ${look ?? ""}`}
      style={{ "--cards": fanned.length }}
      aria-label={bunchName(roles, bunch) + (where ? `, ${where}` : "")}
      aria-pressed={bunch.some(({ at }) => lifted.includes(at))}
      aria-disabled={look === "dim" || look === "idle"}
      data-autofocus={autofocus || undefined}
      data-better={better ? (better < bunch.length ? ` ${better}` : "") : undefined}
      data-sent={sent || undefined}
      onClick={onTap}
    >
      {fanned.map(({ card, at }, index) => (
        <Card key={at} card={card} label="" style={{ "--at": index }} />
      ))}
      {bunch.length > 1 && <b class="sh-count" data-count={bunch.length} />}
      {power && <small class="sh-power">{power}</small>}
    </button>
  );
}

interface RowProps {
  label: string;
  /** Cards on the table lie apart, and those in a hand overlap. */
  onTable?: boolean;
  count: number;
  children: ComponentChildren;
}

/** Draws cards side by side, as large as their room allows. The arrow keys move along them. */
export function Row({ label, count, onTable, children }: RowProps) {
  const [ref, size] = useSize<HTMLFieldSetElement>();
  function step(event: KeyboardEvent) {
    const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
    const by = STEPS[event.key];
    if (by) buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + by) % buttons.length)?.focus();
  }
  return (
    <fieldset
      ref={ref}
      class={`sh-row ${onTable ? "sh-on-table" : "sh-hand"}`}
      aria-label={label}
      style={size && spread(size, count, onTable)}
      onKeyDown={step}
    >
      {children}
    </fieldset>
  );
}
