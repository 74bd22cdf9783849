// The size of a table, in the form and in the waiting room.

import { IconButton } from "./IconButton";

interface StepperProps {
  count: number;
  fewest: number;
  most: number;
  /** What is counted, in the singular. */
  noun: "player" | "seat";
  onChange(count: number): void;
}

export function SeatStepper({ count, fewest, most, noun, onChange }: StepperProps) {
  const step = (by: number, label: string) => {
    const barred = count + by < fewest || count + by > most;
    return (
      <IconButton
        icon={by < 0 ? "minus" : "plus"}
        label={`One ${noun} ${label}`}
        disabled={barred}
        onClick={() => barred || onChange(count + by)}
      />
    );
  };
  return (
    <div class="stepper">
      {step(-1, "fewer")}
      <output class="figure" aria-label={noun === "seat" ? "Seats" : "Players"}>
        {count}
      </output>
      {step(+1, "more")}
    </div>
  );
}

export function GrowsSwitch({ grows, onChange }: { grows: boolean; onChange(grows: boolean): void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={grows} onChange={() => onChange(!grows)} />
      <span>
        Keep a seat free <span class="help">The table grows as friends arrive, and you start the match.</span>
      </span>
    </label>
  );
}
