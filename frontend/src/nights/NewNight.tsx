import { useId, useState } from "preact/hooks";
import { api } from "../core/api";
import { goTo } from "../core/idempotency";
import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { Night } from "../core/wire";
import { type ClubToPlayIn, presetOf, sameRules } from "../pages/ruleSets";
import { Checkbox, Choices } from "../ui/Choices";
import { NicknameField, useNicknameForm } from "../ui/NicknameField";
import { MAX_NAME } from "./NameForm";
import { Programme } from "./Programme";
import { type Round, usualRound } from "./RoundDialog";
import { type Terms, TermsFields } from "./Terms";

/** These are the keys of the variations that shorten a game. */
const SWIFT = ["short", "swift_half"];

function swiftRound(game: GameInfo): Round {
  const preset = presetOf(game);
  const rules = preset.variations.find(({ key }) => SWIFT.includes(key))?.rules ?? {};
  const name = preset.variations.find((each) => each.rules === rules)?.label;
  return { game: game.key, preset: preset.key, rules, name, id: 0 };
}

const sameGames = (one: Round[], other: Round[]) =>
  one.length === other.length &&
  one.every((round, index) => round.game === other[index]?.game && sameRules(round, other[index]));

function programmes(games: GameInfo[], club: ClubToPlayIn | null): [Round[], string][] {
  const each = games.map((game) => usualRound(game, club));
  const ready: [Round[], string][] = [
    [each, t("One of each")],
    [games.map(swiftRound), t("A swift one")],
    [[...each, ...each], t("The long haul")],
    ...games.map((game, index): [Round[], string] => [
      Array(3).fill(each[index]),
      t("Only {game}", { game: game.title }),
    ]),
  ];
  return ready.map(([rounds, label]) => [rounds.map((round, index) => ({ ...round, id: index + 1 })), label]);
}

export function NewNight({ games, club }: { games: GameInfo[]; club: ClubToPlayIn | null }) {
  const [ready] = useState(() => programmes(games, club));
  const [rounds, setRounds] = useState(ready[0]?.[0] ?? []);
  const [name, setName] = useState(t("Games night"));
  const [terms, setTerms] = useState<Terms>({
    table_size: 4,
    clock: 30,
    seating: "mix",
    automatic: false,
    round_minutes: null,
  });

  const form = useId();
  const { busy, submit } = useNicknameForm(open);

  async function save(saved: Round) {
    const added = { ...saved, id: Math.max(...rounds.map(({ id }) => id)) + 1 };
    setRounds(saved.id ? rounds.map((round) => (round.id === saved.id ? saved : round)) : [...rounds, added]);
  }
  const drop = async (dropped: Round) => setRounds(rounds.filter((round) => round !== dropped));
  async function open() {
    if (!name.trim()) throw new Error(t("Give the night a name first."));
    const asked = { name, rounds, club: club?.id, always_timed: false, ...terms };
    const night = await api<Night>("nights/", "POST", asked);
    goTo(`/n/${night.id}/`);
  }
  return (
    <div class="stack">
      <form id={form} class="panel stack" onSubmit={submit}>
        <NicknameField />
        <label class="field">
          {t("The night’s name")}
          <input value={name} maxLength={MAX_NAME} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        {club && <p class="help">{t("It counts in the league of {club}.", { club: club.name })}</p>}
      </form>
      <section class="panel stack">
        <Choices
          label={t("Programme")}
          choices={ready}
          value={ready.find(([each]) => sameGames(each, rounds))?.[0]}
          onChange={(chosen = []) =>
            setRounds(
              rounds.every(({ real }) => real) ? chosen.map((round) => ({ ...round, real: true })) : chosen,
            )
          }
        />
        <Checkbox
          label={t("Real cards or dice")}
          help={t("Taproom seats everyone and keeps the standings. Each table types its result in.")}
          checked={rounds.every(({ real }) => real)}
          onChange={(real) => setRounds(rounds.map((round) => ({ ...round, real })))}
        />
        <Programme games={games} rounds={rounds} editing={{ club, save, drop }} />
      </section>
      <section class="panel stack">
        <TermsFields terms={terms} onChange={(change) => setTerms({ ...terms, ...change })} />
      </section>
      <button type="submit" form={form} class="button primary large" aria-disabled={busy}>
        {t("Open the night")}
      </button>
      <p class="help">{t("You can change all of this as the night goes on, and you need not play.")}</p>
    </div>
  );
}
