// The page that asks for the names round one phone, and starts a score pad or a match for them.

import "./new-pad.css";
import { useEffect, useState } from "preact/hooks";
import { api } from "../core/api";
import { goTo, isLeavingFor } from "../core/idempotency";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import { prefetchFriendsTable } from "../core/prefetch";
import type { GameInfo, RuleSet } from "../core/protocol";
import type { Night } from "../core/wire";
import { RulesDialog } from "../nights/RulesDialog";
import { type ClubToPlayIn, houseRules, nameOf, ownRules, rulesOfClub } from "../pages/ruleSets";
import { Choices, optionsOf } from "../ui/Choices";
import { Icon } from "../ui/Icon";
import { NicknameField, useNicknameForm } from "../ui/NicknameField";

const LEAST_FIELDS = 3;

function Names({
  names,
  most,
  known,
  onChange,
}: {
  names: string[];
  most: number;
  known: string[];
  onChange(names: string[]): void;
}) {
  const count = Math.min(most, Math.max(LEAST_FIELDS, names.findLastIndex(Boolean) + 2));
  const fields = Array.from({ length: count }, (_, index) => names[index] ?? "");
  const set = (index: number, name: string) =>
    onChange(fields.map((each, at) => (at === index ? name : each)));
  const offered = fields.includes("") ? known.filter((name) => !fields.includes(name)) : [];
  /** Enter leads to the next name. In an empty field it starts the game. */
  function onKeyDown(event: KeyboardEvent) {
    const field = event.target as HTMLInputElement;
    if (event.key !== "Enter" || !field.value || !field.nextElementSibling) return;
    event.preventDefault();
    (field.nextElementSibling as HTMLInputElement).focus();
  }
  return (
    <fieldset>
      <legend>{t("The others, in the order of play")}</legend>
      <div class="pad-fields">
        {fields.map((name, index) => (
          <input
            key={index}
            value={name}
            maxLength={20}
            autocomplete="off"
            autocapitalize="words"
            enterkeyhint="next"
            aria-label={t("Player {number}", { number: index + 2 })}
            placeholder={t("Player {number}", { number: index + 2 })}
            onInput={(event) => set(index, event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        ))}
      </div>
      <div class="row">
        {offered.map((name) => (
          <button key={name} type="button" class="button quiet" onClick={() => set(fields.indexOf(""), name)}>
            <Icon name="plus" />
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

interface Props {
  games: GameInfo[];
  first: string;
  clubs: ClubToPlayIn[];
  /** The id of a friends' table that the viewer is still at. */
  playing: string | null;
}

export function NewPad({ games, first, clubs, playing }: Props) {
  const asked = new URLSearchParams(location.search).get("club");
  const [club, setClub] = useState(clubs.find(({ id }) => id === asked) ?? null);
  const [game, setGame] = useState(games.find(({ key }) => key === first) ?? (games[0] as GameInfo));
  const [real, setReal] = useState(true);
  const [names, setNames] = useState<string[]>([]);
  const [chosen, setChosen] = useState<RuleSet & { game: string }>();
  const [editing, setEditing] = useState(false);
  useEffect(() => prefetchFriendsTable(true), []); // there is time for that while the names are typed
  const { me } = useCalls();
  const { preset, rules, name } =
    chosen?.game === game.key ? chosen : (rulesOfClub(game, club)[0] ?? ownRules(game) ?? houseRules(game));
  const round = { game: game.key, preset, rules, name, real };

  const { busy, submit } = useNicknameForm(async () => {
    const players = names.map((each) => each.trim()).filter(Boolean);
    if (!players.length) throw new Error(t("Type the name of at least one other player."));
    const body = { one_table: true, rounds: [round], club: club?.id, players, start: true };
    const { id } = await api<Night>("nights/", "POST", body);
    remember("names", players);
    // A new match calls its players to the table, and that call may have come first.
    if (!isLeavingFor(`/n/${id}/`)) goTo(`/n/${id}/`);
  });

  return (
    <>
      <form class="panel stack narrow new-pad" onSubmit={submit}>
        {playing && (
          <a class="button" href={`/n/${playing}/`}>
            {t("Back to the table")}
          </a>
        )}
        <h1>{t("One phone for the table")}</h1>
        <Choices
          label={t("Game")}
          hideLabel
          choices={games.map((each) => [each, each.title])}
          value={game}
          onChange={setGame}
        />
        <Choices
          label={t("How do you play?")}
          hideLabel
          choices={[
            [true, t("Score pad")],
            [false, t("Pass it round")],
          ]}
          value={real}
          onChange={setReal}
        />
        <NicknameField />
        {me && !me.guest && <p>{t("You play as {name}.", { name: me.username })}</p>}
        <Names
          names={names}
          most={game.max_seats - 1}
          known={club?.names ?? recall("names", [])}
          onChange={setNames}
        />
        {clubs.length > 0 && (
          <label class="field">
            {t("Counts for")}
            <select
              value={club?.id ?? ""}
              onChange={(event) => setClub(clubs.find(({ id }) => id === event.currentTarget.value) ?? null)}
            >
              {optionsOf([["", t("No club")], ...clubs.map(({ id, name }): [string, string] => [id, name])])}
            </select>
          </label>
        )}
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {t("Start {game}", { game: game.title })}
        </button>
        <button type="button" class="button quiet" aria-haspopup="dialog" onClick={() => setEditing(true)}>
          <Icon name="book" />
          {t("Rules: {name}", { name: nameOf(game, round) })}
        </button>
      </form>
      {editing && (
        <RulesDialog
          first={{ ...round, id: 0 }}
          club={club}
          save={async (saved) => {
            setChosen(saved);
            setReal(!!saved.real);
            setGame(games.find(({ key }) => key === saved.game) ?? game);
          }}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
