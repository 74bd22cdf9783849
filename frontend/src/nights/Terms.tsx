import { t } from "../core/language";
import type { Night } from "../core/wire";
import { duration, number } from "../core/words";
import { Checkbox, Choices, optionsOf } from "../ui/Choices";
import { ClockField } from "../ui/ClockField";

export type Terms = Pick<Night, "table_size" | "clock" | "seating" | "automatic" | "round_minutes">;

interface SelectProps {
  label: string;
  value: number;
  among: number[];
  say(value: number): string;
  onChange(value: number): void;
}

function Select({ label, value, among, say, onChange }: SelectProps) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {optionsOf([...new Set([...among, value])].map((each) => [each, say(each)]))}
      </select>
    </label>
  );
}

export function TermsFields({ terms, onChange }: { terms: Terms; onChange(change: Partial<Terms>): void }) {
  return (
    <>
      <Choices<Terms["seating"]>
        label={t("Who sits with whom")}
        choices={[
          ["mix", t("Mix everyone")],
          ["standings", t("Leaders meet")],
        ]}
        value={terms.seating}
        onChange={(seating) => onChange({ seating })}
      />
      <ClockField clock={terms.clock} onChange={(clock) => onChange({ clock })} />
      <div class="grid night-terms">
        <Select
          label={t("Players a table")}
          value={terms.table_size}
          among={[2, 3, 4, 5, 6, 7, 8]}
          say={number}
          onChange={(size) => onChange({ table_size: size })}
        />
        <Select
          label={t("Call time after")}
          value={terms.round_minutes ?? 0}
          among={[0, 5, 10, 15, 20, 30, 45]}
          say={(minutes) => (minutes ? duration(minutes * 60) : t("No limit"))}
          onChange={(minutes) => onChange({ round_minutes: minutes || null })}
        />
      </div>
      <Checkbox
        label={t("Go on automatically")}
        help={t("You start the first round, and each other follows after 30 seconds.")}
        checked={terms.automatic}
        onChange={(automatic) => onChange({ automatic })}
      />
    </>
  );
}
