// The page on which a player sets up a position, and asks what to do in it.

import "./coach.css";
import editors from "discovered:editors";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { type ApiError, api, plainPost } from "../core/api";
import { coachPath, type EditorModule, fragmentOf } from "../core/editor";
import { t } from "../core/language";
import { BOT_NAMES } from "../core/levels";
import { page } from "../core/page";
import type { Frame, GameInfo, Level } from "../core/protocol";
import { asUserOrGuest, goToTable } from "../core/session";
import type { PositionAdvice } from "../core/wire";
import { presetOf } from "../pages/ruleSets";
import { optionsOf } from "../ui/Choices";
import { copyLink } from "../ui/copy";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { Advice } from "./Advice";
import { RulesButton } from "./RulesButton";
import { useQuestion } from "./useQuestion";

interface Answer {
  /** The question that it answers. It is shown only while that is the one on the page. */
  to: string;
  advice?: PositionAdvice;
  error?: ApiError;
}

function PlayOn({ game, question }: { game: GameInfo; question: object }) {
  const [level, setLevel] = useState<Level>("hard");
  const start = () =>
    api<Frame>(`games/${game.key}/play-on/`, "POST", { ...question, level }).then(goToTable);
  return (
    <div class="advice-play">
      <select
        aria-label={t("Your opponent")}
        value={level}
        onChange={(event) => setLevel(event.currentTarget.value as Level)}
      >
        {optionsOf(Object.entries(BOT_NAMES))}
      </select>
      <TaskButton label={t("Play on from here")} task={() => asUserOrGuest(start)} />
      <p class="help">{t("The match is private, and counts for no rating or statistic.")}</p>
    </div>
  );
}

export function Coach({ game, has_chart }: { game: GameInfo; has_chart: boolean }) {
  const { blank, Editor } = editors[game.key] as EditorModule;
  const { asked, change } = useQuestion(game);
  const { preset } = asked;
  const rules = { ...presetOf(game, preset).rules, ...asked.rules };
  // A link's position can have any shape, and the editor throws if it is the wrong one.
  const [unfit, recover] = useErrorBoundary(() => change({ position: undefined, broken: true }));
  useEffect(() => void (unfit && recover()), [unfit]);
  const position = asked.position ?? blank(rules);
  const question = { preset, rules: asked.rules, position };
  const path = coachPath(game.key, question);

  const [latest, setAnswer] = useState<Answer>();
  const answer = latest?.to === path ? latest : undefined;
  const thinking = !!answer && !answer.advice && !answer.error;
  function ask() {
    if (thinking) return;
    const settle = (found: Partial<Answer>) =>
      setAnswer((now) => (now?.to === path ? { to: path, ...found } : now));
    setAnswer({ to: path });
    plainPost<PositionAdvice>(`games/${game.key}/advice/`, question).then(
      (advice) => settle({ advice }),
      (error) => settle({ error }),
    );
  }
  // A whole position, from a replay or a friend, is answered at once.
  useEffect(() => void (new URLSearchParams(location.search).has("ask") && asked.position && ask()), []);

  return (
    <div class="consulting">
      <form
        class="panel stack"
        onSubmit={(event) => {
          event.preventDefault();
          ask();
        }}
      >
        {asked.broken && (
          <p class="notice error">{t("That link holds no whole position. Perhaps it was cut short.")}</p>
        )}
        {!unfit && (
          <Editor
            {...{ game, rules, position }}
            change={(fields) => change({ position: { ...position, ...fields } })}
          />
        )}
        <div class="consulting-ask">
          <p class="notice error" role="alert" hidden={!answer?.error}>
            {answer?.error?.message}
          </p>
          <button type="submit" class="button primary large" aria-disabled={thinking}>
            <Icon name="hint" /> {thinking ? t("Thinking…") : t("Ask the coach")}
          </button>
        </div>
      </form>
      <div class="stack">
        {answer?.advice && (
          <section class="panel stack" aria-label={t("The coach’s verdict")}>
            <Advice {...answer.advice} />
            <PlayOn game={game} question={question} />
            <button
              type="button"
              class="button"
              onClick={() => copyLink(page.origin + coachPath(game.key, question, true))}
            >
              <Icon name="link" /> {t("Copy a link to this position")}
            </button>
          </section>
        )}
        <RulesButton game={game} chosen={asked} onChange={change} />
        <button type="button" class="button quiet" onClick={() => change({ position: undefined })}>
          <Icon name="repeat" /> {t("Clear the position")}
        </button>
        {has_chart && (
          <a
            class="button quiet"
            href={`/coach/${game.key}/chart/${fragmentOf({ preset, rules: asked.rules })}`}
          >
            <Icon name="chart" /> {t("The chart for these rules")}
          </a>
        )}
      </div>
    </div>
  );
}
