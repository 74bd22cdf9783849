import { useState } from "preact/hooks";
import { t, tc } from "../core/language";
import { duration } from "../core/words";
import { Choices, optionsOf } from "./Choices";

const [HOUR, DAY, MORE] = [3600, 86400, 0];
const USUAL = [15, 30, 60, 120];
const LIVE = [5, 10, 15, 30, 60, 120, 300, 900];
const SLOW = [HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];

const shortly = (seconds: number) =>
  seconds < 60
    ? tc("seconds on a button", "{count} s", { count: seconds })
    : tc("minutes on a button", "{count} min", { count: seconds / 60 });

interface Props {
  clock: number;
  /** Offer hours and days too. */
  slow?: boolean;
  onChange(clock: number): void;
}

/** Offers the four usual times for a move, and the others behind "More". */
export function ClockField({ clock, slow, onChange }: Props) {
  const [opened, setOpened] = useState(false);
  const more = opened || !USUAL.includes(clock);
  const clocks = [...new Set([...LIVE, ...(slow ? SLOW : []), clock])].sort((one, other) => one - other);
  function choose(chosen: number) {
    setOpened(chosen === MORE);
    if (chosen !== MORE) onChange(chosen);
  }
  return (
    <>
      <Choices
        label={t("Time for each move")}
        choices={[...USUAL.map((each): [number, string] => [each, shortly(each)]), [MORE, t("More")]]}
        value={more ? MORE : clock}
        onChange={choose}
      />
      {more && (
        <select
          aria-label={t("Every clock")}
          value={clock}
          onChange={(event) => onChange(Number(event.currentTarget.value))}
        >
          {optionsOf(clocks.map((seconds) => [seconds, duration(seconds)]))}
        </select>
      )}
    </>
  );
}
