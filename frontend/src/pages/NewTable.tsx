import { useEffect, useState } from "preact/hooks";
import { type ApiError, plainPost } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import type { GameInfo, RuleSet, Rules, RulesSummary } from "../core/protocol";
import { keepFresh } from "../core/refetch";
import type { Club, Followed } from "../core/wire";
import { openTable } from "../fairness/sitting";
import { useFollowed } from "../social/People";
import { termsOf } from "../table/phrases";
import { Checkbox } from "../ui/Choices";
import { Emblem } from "../ui/Emblem";
import { useNicknameForm } from "../ui/NicknameField";
import { RulesList } from "../ui/RulesList";
import { RulesFields } from "./RulesFields";
import { readLink } from "./ruleLinks";
import {
  asOwnChoice,
  type ClubToPlayIn,
  houseRules,
  type Named,
  nameOf,
  ownRules,
  presetOf,
  rulesOfClub,
  sameRules,
} from "./ruleSets";
import { NamedRules, SaveAndShare, useMixes } from "./SavedRules";
import { asSent, isNamed, TYPED } from "./SeatField";
import { type Seating, SeatsFields } from "./SeatsFields";

const TYPING_PAUSE = 150;

type Setup = Seating & Omit<RuleSet, "name">;

const asked = new URLSearchParams(location.search);
const askedGame = asked.get("game")?.trim().toLowerCase();

const linkFor = (game: GameInfo) => (game.key === askedGame ? readLink(game, asked) : undefined);

interface Props {
  games: [GameInfo, ...GameInfo[]];
  ranked: { game: string; preset: string; clock: number }[];
  /** The people whom the link to this form challenges. */
  challenged: Followed[];
  club: ClubToPlayIn | null;
}

const NO_CHANGES: Rules = {};

/** Starts the form with last time's seats, and with the rules of a link, the club, the player or the host. */
function firstSetup(game: GameInfo, named: string[], club: Props["club"]): Setup {
  const others = Array(game.min_seats - 1).fill("open");
  const last = { ...recall<Partial<Setup>>(`table.${game.key}`, {}) };
  if (named.length) last.others = [...named, ...others.slice(named.length)].slice(0, game.max_seats - 1);
  const { preset, rules } =
    linkFor(game)?.set ?? rulesOfClub(game, club)[0] ?? ownRules(game) ?? houseRules(game);
  // This is never remembered: the link to the form says whether the table is for friends or for all.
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

function useSummary(game: string, preset: string, rules: Rules, players: number) {
  const [state, setState] = useState<{ sentences?: string[]; error?: ApiError }>({});
  useEffect(() => {
    let wanted = true;
    let stopTrying: (() => void) | undefined;
    async function load() {
      try {
        const { summary } = await plainPost<RulesSummary>(`games/${game}/summary/`, {
          preset,
          rules,
          players,
        });
        if (wanted) setState({ sentences: summary });
      } catch (error) {
        // The old sentences go, because they describe other rules than the table would get.
        if (wanted) setState({ error: error as ApiError });
        throw error;
      }
    }
    const timer = setTimeout(() => {
      stopTrying = keepFresh(load, { on: [] });
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
      stopTrying?.();
    };
  }, [game, preset, rules, players]);
  return state;
}

function seatsAskedFor(challenged: Followed[]): string[] {
  if (challenged.length) return challenged.map(({ username }) => `user:${username}`);
  return asked.has("challenge") || asked.has("rated") ? [TYPED + (asked.get("challenge") ?? "")] : [];
}

export function NewTable({ games, ranked, challenged, club: asDrawn }: Props) {
  const [club, setClub] = useState(asDrawn);
  const [game, setGame] = useState(
    () => games.find(({ key }) => key === (askedGame ?? recall("game", ""))) ?? games[0],
  );
  const [setups, setSetups] = useState(() =>
    Object.fromEntries(games.map((each) => [each.key, firstSetup(each, seatsAskedFor(challenged), club)])),
  );
  const { busy, submit } = useNicknameForm(open);
  const setup = setups[game.key] as Setup;
  const { rules, others, clock, unlisted, grows } = setup;
  const preset = presetOf(game, setup.preset);
  const [wantsRated, setWantsRated] = useState(asked.has("rated"));
  const { me } = useCalls();
  const followed = useFollowed() ?? [];
  const known = [
    ...challenged,
    ...followed.filter((one) => challenged.every((other) => other.username !== one.username)),
  ];
  const [opponent = ""] = others;
  const mayRate =
    !club &&
    me?.guest === false &&
    others.length === 1 &&
    isNamed(opponent) &&
    !known.some(({ username, guest, bot }) => opponent === `user:${username}` && (guest || bot));
  const rankedTerms = ranked.find((terms) => terms.game === game.key);
  const rated = mayRate && wantsRated ? rankedTerms : undefined;
  const played = rated ? { preset: rated.preset, rules: NO_CHANGES } : { preset: preset.key, rules };
  const { sentences, error } = useSummary(game.key, played.preset, played.rules, others.length + 1);
  const change = (changed: Partial<Setup>) => setSetups({ ...setups, [game.key]: { ...setup, ...changed } });

  const [mixes, fetchMixes] = useMixes(game);
  const onSaved = (saved?: Club) => (club && saved ? setClub({ ...club, rules: saved.rules }) : fetchMixes());
  const [house, link] = [houseRules(game), linkFor(game)?.set];
  const isOwn = (set: RuleSet) => mixes.some((mix) => mix.name === set.name && sameRules(mix, set));
  const named: Named[] = [
    ...rulesOfClub(game, club),
    ...mixes,
    ...(house.name && !isOwn(house) ? [{ ...house, source: t("this site’s") }] : []),
    ...(link?.name && !isOwn(link) ? [{ ...link, source: t("from the link") }] : []),
  ];
  const name = named.find((set) => sameRules(set, setup))?.name;
  const chosen = { preset: preset.key, rules, name };
  const saving = { game, chosen, named, onSaved, club: club?.owned ? club : undefined };

  function keepChoices() {
    remember("game", game.key);
    // Named seats are not remembered, so that nobody is challenged again by accident.
    const unnamed = others.map((seat) => (isNamed(seat) ? "open" : seat));
    if (!rated)
      remember(`table.${game.key}`, { others: unnamed, clock, grows, ...asOwnChoice(game, chosen) });
  }

  function open() {
    const seats = ["me", ...others.map(asSent)];
    if (seats.includes("user:")) throw new Error(t("Type the name of the player whom you challenge."));
    const terms = rated ? { ranked: true } : { ...played, rules_name: name, clock, private: unlisted, grows };
    return openTable(
      club ? `clubs/${club.id}/matches/` : "matches/",
      { game: game.key, seats, ...terms },
      keepChoices,
    );
  }

  function pick(other: GameInfo) {
    // The people who are being challenged keep their seats.
    const moved = { ...(setups[other.key] as Setup), others: others.slice(0, other.max_seats - 1) };
    if (others.some(isNamed)) setSetups({ ...setups, [other.key]: moved });
    setGame(other);
  }

  return (
    // The server checks the form, since it can also explain a fault in a field that is folded away.
    <form class="table-form" noValidate onSubmit={submit}>
      <fieldset class="game-picker">
        <legend class="visually-hidden">{t("Game")}</legend>
        {games.map((each) => (
          <label key={each.key} class="felt">
            <input type="radio" name="game" checked={each === game} onChange={() => pick(each)} />
            <Emblem game={each.key} />
            {each.title}
          </label>
        ))}
      </fieldset>
      <div class="stack">
        {club && (
          <p class="notice link-notice">{t("It counts in the league of {club}.", { club: club.name })}</p>
        )}
        {!rated && <LinkNotice game={game} chosen={chosen} />}
        <SeatsFields
          game={game}
          {...setup}
          values={{ ...preset.rules, ...rules }}
          known={known}
          rated={!!rated}
          inClub={!!club}
          onChange={change}
        >
          {mayRate && rankedTerms && (
            <Checkbox
              label={t("Rated")}
              help={t("It is public, moves both ratings, and is on the ranked terms: {terms}.", {
                terms: termsOf(rankedTerms, game),
              })}
              checked={wantsRated}
              onChange={setWantsRated}
            />
          )}
        </SeatsFields>
        {!rated && (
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
        )}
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
            {others.some(isNamed)
              ? t("Send the challenge")
              : others.includes("open")
                ? t("Open the table")
                : t("Start the match")}
          </button>
        </div>
      </div>
    </form>
  );
}
