import { t } from "../core/language";
import { BOT_NAMES, LEVELS } from "../core/levels";
import type { Followed } from "../core/wire";
import { optionsOf } from "../ui/Choices";

/** The form marks a seat whose name is being typed with this prefix. It is sent to the server as "user:". */
export const TYPED = "typed:";

export const isNamed = (seat: string) => seat.startsWith("user:") || seat.startsWith(TYPED);

export const asSent = (seat: string) =>
  seat.startsWith(TYPED) ? `user:${seat.slice(TYPED.length).trim()}` : seat;

interface Props {
  seat: string;
  number: number;
  /** The people who can be picked without typing a name. */
  known: Followed[];
  onChange(seat: string): void;
}

export function SeatField({ seat, number, known, onChange }: Props) {
  const typed = seat.startsWith(TYPED);
  return (
    <div class="field">
      <select
        aria-label={t("Player {number}", { number })}
        value={typed ? TYPED : seat}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        <option value="open">{t("A person")}</option>
        <optgroup label={t("Challenge")}>
          {optionsOf(known.map(({ username, name }) => [`user:${username}`, name]))}
          <option value={TYPED}>{t("By name…")}</option>
        </optgroup>
        <optgroup label={t("House bots")}>
          {optionsOf(LEVELS.map(([level]) => [`bot:${level}`, BOT_NAMES[level]]))}
        </optgroup>
      </select>
      {typed && (
        <input
          aria-label={t("Whom to challenge for seat {number}", { number })}
          placeholder={t("Their name")}
          value={seat.slice(TYPED.length)}
          maxLength={40}
          autocomplete="off"
          autocapitalize="none"
          onInput={(event) => onChange(TYPED + event.currentTarget.value)}
        />
      )}
    </div>
  );
}
