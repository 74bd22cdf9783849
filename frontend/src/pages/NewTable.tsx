import "./form.css";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, ask } from "../core/api";
import { t } from "../core/language";
import { recall, remember } from "../core/preferences";
import type { GameInfo, RuleSet, Rules, RulesSummary } from "../core/protocol";
import { asSomebody } from "../core/session";
import { openTable } from "../fairness/sitting";
import { nicknameIn } from "../ui/NicknameField";
import { RulesList } from "../ui/RulesList";
import { useTask } from "../ui/useTask";
import { Emblem } from "./GameTile";
import { RulesFields } from "./RulesFields";
import { readLink } from "./ruleLinks";
import { asOwnChoice, houseRules, nameOf, ownRules, presetOf, sameRules } from "./ruleSets";
import { type Named, NamedRules, SaveAndShare, useMixes } from "./SavedRules";
import { type Seating, SeatsFields } from "./SeatsFields";

const TYPING_PAUSE = 150;

type Setup = Seating & Omit<RuleSet, "name">;

const asked = new URLSearchParams(location.search);
const askedGame = asked.get("game")?.trim().toLowerCase();

const linkFor = (game: GameInfo) => (game.key === askedGame ? readLink(game, asked) : undefined);

/** The seats as they were last time, with a link's rules, or else the player's last, or else the host's. */
function firstSetup(game: GameInfo): Setup {
  const others = Array(game.min_seats - 1).fill("open");
  const last = recall<Partial<Setup>>(`table.${game.key}`, {});
  const { preset, rules } = linkFor(game)?.set ?? ownRules(game) ?? houseRules(game);
  // Never remembered: the link that led here says whether the table is for friends or for all.
  return { others, clock: 60, grows: false, ...last, unlisted: !asked.has("open"), preset, rules };
}

function LinkNotice({ game, chosen }: { game: GameInfo; chosen: RuleSet }) {
  const link = linkFor(game);
  if (!link || !sameRules(link.set, chosen)) return null;
  return (
    <p class={`notice link-notice ${link.unknown.length ? "error" : ""}`}>
      {t("The link has filled in the rules: {name}.", { name: nameOf(game, link.set) })}{" "}
      {link.unknown.length > 0 &&
        t("Left out, as this site has no such rule: {parts}", {
          parts: link.unknown.join(", ").slice(0, 200),
        })}
    </p>
  );
}

/** It waits while `busy`: becoming a guest changes the CSRF token, under any request that is just leaving. */
function useSummary(game: string, preset: string, rules: Rules, players: number, busy: boolean) {
  const [state, setState] = useState<{ sentences?: string[]; error?: ApiError }>({});
  useEffect(() => {
    if (busy) return;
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
  }, [game, preset, rules, players, busy]);
  return state;
}

export function NewTable({ games }: { games: [GameInfo, ...GameInfo[]] }) {
  const [game, setGame] = useState(
    () => games.find(({ key }) => key === (askedGame ?? recall("game", ""))) ?? games[0],
  );
  const [setups, setSetups] = useState(() =>
    Object.fromEntries(games.map((each) => [each.key, firstSetup(each)])),
  );
  const [busy, run] = useTask();
  const setup = setups[game.key] as Setup;
  const { rules, others, clock, unlisted, grows } = setup;
  const preset = presetOf(game, setup.preset);
  const { sentences, error } = useSummary(game.key, preset.key, rules, others.length + 1, busy);
  const change = (changed: Partial<Setup>) => setSetups({ ...setups, [game.key]: { ...setup, ...changed } });

  const [mixes, onSaved] = useMixes(game);
  const [house, link] = [houseRules(game), linkFor(game)?.set];
  const isOwn = (set: RuleSet) => mixes.some((mix) => mix.name === set.name && sameRules(mix, set));
  const named: Named[] = [
    ...mixes,
    ...(house.name && !isOwn(house) ? [{ ...house, source: t("this site’s") }] : []),
    ...(link?.name && !isOwn(link) ? [{ ...link, source: t("from the link") }] : []),
  ];
  const name = named.find((set) => sameRules(set, setup))?.name;
  const chosen = { preset: preset.key, rules, name };
  const saving = { game, chosen, named, onSaved };

  const open = () =>
    openTable(
      "matches/",
      {
        game: game.key,
        preset: preset.key,
        rules,
        seats: ["me", ...others],
        clock,
        private: unlisted,
        grows,
      },
      () => {
        remember("game", game.key);
        remember(`table.${game.key}`, { others, clock, grows, ...asOwnChoice(game, chosen) });
      },
    );

  function submit(event: SubmitEvent) {
    const nickname = nicknameIn(event);
    run(() => asSomebody(open, nickname));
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
        <LinkNotice game={game} chosen={chosen} />
        <SeatsFields game={game} {...setup} onChange={change} />
        <RulesFields
          game={game}
          preset={preset}
          rules={rules}
          error={error}
          onChange={change}
          saved={
            <NamedRules {...saving} onPick={(set) => change({ preset: set.preset, rules: set.rules })} />
          }
        >
          <SaveAndShare {...saving} />
        </RulesFields>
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
