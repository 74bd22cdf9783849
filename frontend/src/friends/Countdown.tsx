import { t, tn } from "../core/language";
import type { Frame } from "../core/protocol";
import { listOf } from "../core/words";
import { brief } from "../table/names";
import { useSecondsLeft } from "../table/time";
import { dressed, type Table } from "./table";

const NAMES_SHOWN = 3;

/** Shows the seconds until the deal, and who is not ready for it. */
export function Countdown({ table, open }: { table: Table; open: Frame }) {
  const seconds = useSecondsLeft(open.deadline ?? "");
  const awaited = dressed(open, table, null).players.filter(
    ({ present }, index) => !present || open.away.includes(index),
  );
  const players = listOf(awaited.map(({ name }) => brief(name)));
  return (
    <p class="next-countdown" role="timer">
      <b class="badge brass">{seconds}</b>{" "}
      {awaited.length > NAMES_SHOWN
        ? tn("Waiting for {count} more player", "Waiting for {count} more players", awaited.length)
        : awaited.length
          ? t("Waiting for {players}", { players })
          : t("Dealing…")}
    </p>
  );
}
