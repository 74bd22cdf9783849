// The controls for a table's number of seats, which the form and the waiting room share.

import { t } from "../core/language";
import { Checkbox } from "./Choices";
import { IconButton } from "./IconButton";

const WORDS = {
  seat: { fewer: t("One seat fewer"), more: t("One seat more"), all: t("Seats") },
  player: { fewer: t("One player fewer"), more: t("One player more"), all: t("Players") },
  bot: { fewer: t("One bot fewer"), more: t("One bot more"), all: t("Bots") },
};

interface StepperProps {
  count: number;
  fewest: number;
  most: number;
  /** What is counted, in the singular. */
  noun: keyof typeof WORDS;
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
      {step(-1, WORDS[noun].fewer)}
      <output class="figure" aria-label={WORDS[noun].all}>
        {count}
      </output>
      {step(+1, WORDS[noun].more)}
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
