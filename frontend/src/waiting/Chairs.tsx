import { useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { type Frame, type Player, SLOW_CLOCK } from "../core/protocol";
import { PlayerMenu } from "../table/PlayerMenu";
import { Avatar } from "../ui/Avatar";
import { useTask } from "../ui/useTask";
import { post } from "./requests";

function noteOn({ me, hosted_by, away, origin, clock }: Frame, { present }: Player, index: number): string {
  const whereabouts = present
    ? clock < SLOW_CLOCK && away.includes(index) && index !== me && t("stepped away")
    : origin === "queue" || origin === "night"
      ? t("not yet here")
      : t("invited");
  return [index === me && t("you"), index === hosted_by && t("host"), whereabouts].filter(Boolean).join(", ");
}

function Remove({ frame, player: { chair, name }, done }: { frame: Frame; player: Player; done(): void }) {
  const [busy, run] = useTask();
  const remove = () => post(frame, "remove", { chair, name }).then(done);
  return (
    <button type="button" class="button danger" aria-disabled={busy} onClick={() => run(remove)}>
      {t("Remove from the table")}
    </button>
  );
}

export function Chairs({ frame, game }: MatchProps) {
  // The menu belongs to a player and not a chair, so that the chair's next player does not inherit it.
  const [opened, setOpened] = useState<Player>();
  const index = frame.players.findIndex(({ chair, name }) => chair === opened?.chair && name === opened.name);
  const close = () => setOpened(undefined);
  return (
    <>
      <ul>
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
            <Remove frame={frame} player={opened} done={close} />
          )}
        </PlayerMenu>
      )}
    </>
  );
}
