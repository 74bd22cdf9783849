// Whatever a table can change between two games: the game, its rules, the clock, the bots and the forfeit.

import { useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { BOT_NAMES, LEVELS } from "../core/levels";
import { publish } from "../core/messages";
import { type GameInfo, gameOf, type Level } from "../core/protocol";
import type { Round } from "../nights/RoundDialog";
import { RulesDialog } from "../nights/RulesDialog";
import { houseRules, nameOf, ownRules, rulesOfClub } from "../pages/ruleSets";
import { Checkbox, Choices } from "../ui/Choices";
import { ClockField } from "../ui/ClockField";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { toast } from "../ui/toast";
import { useChoice } from "../ui/useChoice";
import { useTask } from "../ui/useTask";
import type { Acting } from "./table";

const MAX_FORFEIT = 60;

export const choose = ({ send }: Acting, { game, preset, rules, name, real }: Omit<Round, "id">) =>
  send("rounds/", { game, preset, rules, name, real });

export function mayAddBot({ table: { standings, friends, table_size: seats } }: Acting): boolean {
  const people = standings.filter(({ state }) => state === "in").length;
  return !friends.next.real && Math.max(1, people) + friends.bots.length < seats;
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
    choose(props, { ...rulesFor(chosen), game: chosen.key, real: table.friends.next.real }),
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

export function RealOrNot(props: Acting) {
  const { next } = props.table.friends;
  const [real, setReal] = useChoice(next.real, (chosen) => choose(props, { ...next, real: chosen }));
  return (
    <Choices
      label={t("How do you play?")}
      hideLabel
      choices={[
        [false, t("On phones")],
        [true, t("Real cards or dice")],
      ]}
      value={real}
      onChange={setReal}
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
  const [timed, setTimed] = useChoice(table.always_timed, (on) => send("", { always_timed: on }, "PATCH"));
  const shared = table.standings.some((row) => row.managed_by && row.state === "in");
  if (editing)
    return (
      <RulesDialog
        first={next}
        club={props.club}
        save={(round) => choose(props, round)}
        onClose={() => setEditing(false)}
      />
    );
  return (
    <Dialog title={t("The next game")} onClose={onClose}>
      <GameChoices {...props} />
      <RealOrNot {...props} />
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setEditing(true)}>
        <Icon name="book" />
        {t("Rules: {name}", { name: nameOf(gameOf(games, next.game), next) })}
      </button>
      <ForfeitForm {...props} forfeit={forfeit} />
      {!next.real && shared && (
        <Checkbox
          label={t("Play with a clock")}
          help={t("While a phone is passed round, there is none unless you want one.")}
          checked={timed}
          onChange={setTimed}
        />
      )}
      {!next.real && (timed || !shared) && <ClockField clock={clock} onChange={setClock} />}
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
