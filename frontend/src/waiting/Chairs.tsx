import { useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { type Frame, type Player, SLOW_CLOCK } from "../core/protocol";
import { PlayerMenu } from "../table/PlayerMenu";
import { Avatar } from "../ui/Avatar";
import { TaskButton } from "../ui/TaskButton";
import { post } from "./requests";

function noteOn({ me, hosted_by, away, origin, clock }: Frame, { present }: Player, index: number): string {
  const whereabouts = present
    ? clock < SLOW_CLOCK && away.includes(index) && index !== me && t("stepped away")
    : origin === "queue" || origin === "night"
      ? t("not yet here")
      : t("invited");
  return [index === me && t("you"), index === hosted_by && t("host"), whereabouts].filter(Boolean).join(", ");
}

export function Chairs({ frame, game }: MatchProps) {
  // The menu belongs to a player and not a chair, so that the chair's next player does not inherit it.
  const [opened, setOpened] = useState<Player>();
  const index = frame.players.findIndex(({ chair, name }) => chair === opened?.chair && name === opened.name);
  const close = () => setOpened(undefined);
  const remove = ({ chair, name }: Player) => post(frame, "remove", { chair, name }).then(close);
  return (
    <>
      <ul class="chairs">
        {frame.players.map((player, at) => (
          <li key={player.chair} class={player.present ? "" : "muted"}>
            {player.kind === "open" ? (
              <>
                <Avatar player={player} />
                <b>{t("Free seat")}</b>
              </>
            ) : (
              <button type="button" class="piece" aria-haspopup="dialog" onClick={() => setOpened(player)}>
                <Avatar player={player} />
                <b>{player.name}</b>
                <small>{noteOn(frame, player, at)}</small>
              </button>
            )}
          </li>
        ))}
      </ul>
      {opened && index >= 0 && (
        <PlayerMenu frame={frame} game={game} player={opened} index={index} close={close}>
          {frame.host && !frame.seats_reserved && index !== frame.me && (
            <TaskButton label={t("Remove from the table")} look="danger" task={() => remove(opened)} />
          )}
        </PlayerMenu>
      )}
    </>
  );
}
