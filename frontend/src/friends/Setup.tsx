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
import { toast } from "../ui/toast";
import { useChoice } from "../ui/useChoice";
import { useTask } from "../ui/useTask";
import { type Acting, gameOf } from "./table";

const MAX_FORFEIT = 60;

export const choose = ({ send }: Acting, { game, preset, rules, name }: Omit<Round, "id">) =>
  send("rounds/", { game, preset, rules, name });

export function mayAddBot({ table: { standings, friends, table_size: seats } }: Acting): boolean {
  const people = standings.filter(({ state }) => state === "in").length;
  return Math.max(1, people) + friends.bots.length < seats;
}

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
  const [game, setGame] = useChoice(gameOf(games, table.friends.next.game), (chosen) =>
    choose(props, { ...rulesFor(chosen), game: chosen.key }),
  );
  return (
    <Choices
      label={t("Game")}
      hideLabel
      choices={games.map((each) => [each, each.title])}
      value={game}
      onChange={setGame}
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
  const [clock, setClock] = useChoice(table.clock, (chosen) => send("", { clock: chosen }, "PATCH"));
  if (editing) return <RulesDialog {...props} onClose={() => setEditing(false)} />;
  return (
    <Dialog title={t("The next game")} onClose={onClose}>
      <GameChoices {...props} />
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setEditing(true)}>
        <Icon name="book" />
        {t("Rules: {name}", { name: nameOf(gameOf(games, next.game), next) })}
      </button>
      <ForfeitForm {...props} forfeit={forfeit} />
      <ClockField clock={clock} onChange={setClock} />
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
