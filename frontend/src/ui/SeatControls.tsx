// The controls for a table's number of seats, which the form and the waiting room share.

import { t } from "../core/language";
import { Checkbox } from "./Choices";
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
        label={label}
        disabled={barred}
        onClick={() => barred || onChange(count + by)}
      />
    );
  };
  return (
    <div class="stepper">
      {step(-1, noun === "seat" ? t("One seat fewer") : t("One player fewer"))}
      <output class="figure" aria-label={noun === "seat" ? t("Seats") : t("Players")}>
        {count}
      </output>
      {step(+1, noun === "seat" ? t("One seat more") : t("One player more"))}
    </div>
  );
}

export function GrowsSwitch({ grows, onChange }: { grows: boolean; onChange(grows: boolean): void }) {
  return (
    <Checkbox
      label={t("Keep a seat free")}
      help={t("The table grows as friends arrive, and you start the match.")}
      checked={grows}
      onChange={onChange}
    />
  );
}
