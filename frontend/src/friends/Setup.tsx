// Whatever a table can change between two games: the game, its rules, the clock, the bots and the forfeit.

import { useState } from "preact/hooks";
import { api, useApi } from "../core/api";
import { t } from "../core/language";
import { BOT_NAMES, LEVELS } from "../core/levels";
import { publish } from "../core/messages";
import type { GameInfo, Level } from "../core/protocol";
import { type Round, RoundDialog } from "../nights/RoundDialog";
import { houseRules, nameOf, ownRules } from "../pages/ruleSets";
import { rulesOfClub } from "../pages/SavedRules";
import { Choices } from "../ui/Choices";
import { ClockField } from "../ui/ClockField";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { showError, toast } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { type Acting, gameOf } from "./table";

const MAX_FORFEIT = 60;
const MAX_BOTS = 7;

export const choose = ({ send }: Acting, { game, preset, rules, name }: Omit<Round, "id">) =>
  send("rounds/", { game, preset, rules, name });

export const mayAddBot = ({ table }: Acting) => table.friends.bots.length < MAX_BOTS;

export const addBot = ({ table, send }: Acting, level: Level) =>
  send("", { bots: [...table.friends.bots.map((bot) => bot.level), level] }, "PATCH");

/** A game comes back with the rules that this table last played it by. */
export function GameChoices(props: Acting) {
  const { table, games } = props;
  const rulesFor = (game: GameInfo) =>
    table.rounds.findLast((round) => round.game === game.key) ??
    rulesOfClub(game, props.club)[0] ??
    ownRules(game) ??
    houseRules(game);
  return (
    <Choices
      label={t("Game")}
      hideLabel
      choices={games.map((each) => [each, each.title])}
      value={gameOf(games, table.friends.next.game)}
      onChange={(game) => choose(props, { ...rulesFor(game), game: game.key }).catch(showError)}
    />
  );
}

/** The page has only a short catalogue, so the games' options are fetched when they are needed. */
function RulesDialog({ onClose, ...props }: Acting & { onClose(): void }) {
  const { data, error } = useApi<{ results: GameInfo[] }>("games/");
  if (!data)
    return (
      <Dialog title={t("Rules")} onClose={onClose}>
        <p>{error?.message ?? t("Fetching the rules…")}</p>
      </Dialog>
    );
  return (
    <RoundDialog
      title={t("Rules")}
      games={data.results}
      first={props.table.friends.next}
      club={props.club}
      save={(round) => choose(props, round)}
      onClose={onClose}
    />
  );
}

function ForfeitForm({ table, forfeit }: Acting & { forfeit: string }) {
  const [busy, run] = useTask();
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const text = String(new FormData(event.target as HTMLFormElement).get("forfeit")).trim();
    if (text === forfeit) return;
    run(async () => {
      await api(`nights/${table.id}/forfeit/`, "POST", { text });
      publish({ type: "chat_changed" });
      toast(text ? t("Agreed.") : t("There is no forfeit any more."));
    });
  }
  return (
    <form class="renaming" onSubmit={submit}>
      <label class="field">
        {t("The loser…")}
        <input
          key={forfeit}
          name="forfeit"
          maxLength={MAX_FORFEIT}
          defaultValue={forfeit}
          placeholder={t("buys the next round")}
          autocapitalize="none"
          autocomplete="off"
        />
      </label>
      <button type="submit" class="button" aria-disabled={busy}>
        {t("Save")}
      </button>
    </form>
  );
}

export function SetupDialog({ forfeit, onClose, ...props }: Acting & { forfeit: string; onClose(): void }) {
  const { table, games, send } = props;
  const { next } = table.friends;
  const [editing, setEditing] = useState(false);
  if (editing) return <RulesDialog {...props} onClose={() => setEditing(false)} />;
  return (
    <Dialog title={t("The next game")} onClose={onClose}>
      <GameChoices {...props} />
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setEditing(true)}>
        <Icon name="book" />
        {t("Rules: {name}", { name: nameOf(gameOf(games, next.game), next) })}
      </button>
      <ForfeitForm {...props} forfeit={forfeit} />
      <ClockField clock={table.clock} onChange={(clock) => send("", { clock }, "PATCH").catch(showError)} />
      {mayAddBot(props) && (
        <fieldset class="row add-bots">
          <legend>{t("Add a bot")}</legend>
          {LEVELS.map(([level, label]) => (
            <TaskButton
              key={level}
              label={label}
              task={() =>
                addBot(props, level).then(() => toast(t("{player} has joined", { player: BOT_NAMES[level] })))
              }
            />
          ))}
        </fieldset>
      )}
      {table.seats[0]?.status === "open" && <p class="help">{t("A change stops the countdown.")}</p>}
      <button type="button" class="button primary large" onClick={onClose}>
        {t("Done")}
      </button>
    </Dialog>
  );
}
