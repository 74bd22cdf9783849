import "./form.css";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, api, ask } from "../core/api";
import { t } from "../core/language";
import { recall, remember } from "../core/preferences";
import type { Frame, GameInfo, Preset, Rules, RulesSummary } from "../core/protocol";
import { asSomebody, goToTable } from "../core/session";
import { nicknameIn } from "../ui/NicknameField";
import { RulesList } from "../ui/RulesList";
import { useTask } from "../ui/useTask";
import { Emblem } from "./GameTile";
import { RulesFields } from "./RulesFields";
import { type Seating, SeatsFields } from "./SeatsFields";

const TYPING_PAUSE = 150;

interface Setup extends Seating {
  preset: string;
  rules: Rules;
}

const asked = new URLSearchParams(location.search);

/** What was chosen last time, less whatever the game no longer offers. */
function lastSetup(game: GameInfo): Setup {
  const others = Array(game.min_seats - 1).fill("open");
  const last = recall<Partial<Setup>>(`table.${game.key}`, {});
  const rules = Object.entries(last.rules ?? {}).filter(([key]) =>
    game.options.some((option) => option.key === key),
  );
  // Never remembered: the link that led here says whether the table is for friends or for all.
  const unlisted = !asked.has("open");
  return { preset: "", others, clock: 60, grows: false, ...last, unlisted, rules: Object.fromEntries(rules) };
}

function useSummary(game: string, preset: string, rules: Rules, players: number) {
  const [state, setState] = useState<{ sentences?: string[]; error?: ApiError }>({});
  useEffect(() => {
    let wanted = true;
    const load = () =>
      ask<RulesSummary>(`games/${game}/summary/`, { preset, rules, players }).then(
        ({ summary }) => wanted && setState({ sentences: summary }),
        (error) => wanted && setState((old) => ({ ...old, error })),
      );
    const timer = setTimeout(load, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [game, preset, rules, players]);
  return state;
}

export function NewTable({ games }: { games: [GameInfo, ...GameInfo[]] }) {
  const [game, setGame] = useState(
    () => games.find(({ key }) => key === (asked.get("game") ?? recall("game", ""))) ?? games[0],
  );
  const [setups, setSetups] = useState(() =>
    Object.fromEntries(games.map((each) => [each.key, lastSetup(each)])),
  );
  const [busy, run] = useTask();
  const setup = setups[game.key] as Setup;
  const { rules, others, clock, unlisted, grows } = setup;
  const preset = game.presets.find(({ key }) => key === setup.preset) ?? (game.presets[0] as Preset);
  const { sentences, error } = useSummary(game.key, preset.key, rules, others.length + 1);
  const change = (changed: Partial<Setup>) => setSetups({ ...setups, [game.key]: { ...setup, ...changed } });

  async function openTable() {
    const seats = ["me", ...others];
    const body = { game: game.key, preset: preset.key, rules, seats, clock, private: unlisted, grows };
    const table = await api<Frame>("matches/", "POST", body);
    remember("game", game.key);
    remember(`table.${game.key}`, setup);
    goToTable(table);
  }

  function submit(event: SubmitEvent) {
    const nickname = nicknameIn(event);
    run(() => asSomebody(openTable, nickname));
  }

  return (
    // The server words every refusal, even of a field that is folded away.
    <form class="table-form" noValidate onSubmit={submit}>
      <fieldset class="game-picker">
        <legend class="visually-hidden">{t("Game")}</legend>
        {games.map((each) => (
          <label key={each.key} class="felt">
            <input type="radio" name="game" checked={each === game} onChange={() => setGame(each)} />
            <Emblem game={each.key} />
            {each.title}
          </label>
        ))}
      </fieldset>
      <div class="stack">
        <SeatsFields game={game} {...setup} onChange={change} />
        <RulesFields game={game} preset={preset} rules={rules} error={error} onChange={change} />
      </div>
      <div class="form-summary">
        <section class="panel stack" aria-label={t("Summary")}>
          <h2>{t("In plain words")}</h2>
          {error?.status === 422 ? (
            <p class="muted">{t("These rules cannot be played yet.")}</p>
          ) : (
            <RulesList sentences={sentences} />
          )}
        </section>
        <div class="form-submit">
          {error && (
            <p class="notice error" role={error.field ? undefined : "alert"}>
              {error.field ? t("An option needs changing first: see above.") : error.message}
            </p>
          )}
          <button type="submit" class="button primary large wide" aria-disabled={busy}>
            {others.includes("open") ? t("Open the table") : t("Start the match")}
          </button>
        </div>
      </div>
    </form>
  );
}
