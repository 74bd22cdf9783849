// One position on the real table, and the verdict on the move that is played there.

import "../table/screen.css";
import "./exercise.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TableProps } from "../core/game";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import type { GameInfo, Player, Tagged } from "../core/protocol";
import type { Mistake, MoveVerdict } from "../core/wire";
import { say } from "../core/words";
import { Board } from "../table/Board";
import { useKeyboardFocus } from "../table/useKeyboardFocus";
import { Icon } from "../ui/Icon";
import { play } from "../ui/sound";
import { toast } from "../ui/toast";
import { useTask } from "../ui/useTask";

type Exercise = Omit<Mistake, "match" | "seq" | "played">;

/** Returns the players of an exercise that has none of its own: the viewer, and these others. */
export const playersAround = (
  { seat, seats }: Exercise,
  other: (chair: number) => Pick<Player, "name" | "kind" | "level">,
) =>
  Array.from(
    { length: seats },
    (_, chair): Player => ({
      ...(chair === seat ? { name: t("You"), kind: "guest", level: null } : other(chair)),
      chair,
      present: true,
    }),
  );

interface ScreenProps {
  title: string;
  subtitle: string;
  back: { href: string; label: string };
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function ExerciseScreen({ title, subtitle, back, tools, children }: ScreenProps) {
  return (
    <div class="stage wood exercise">
      <div class="top-bar">
        <a class="button quiet square" href={back.href} aria-label={back.label}>
          <Icon name="back" />
        </a>
        <hgroup>
          <h1 class="one-line">{title}</h1>
          <p class="one-line">{subtitle}</p>
        </hgroup>
        {tools}
      </div>
      {children}
    </div>
  );
}

interface Props {
  game: GameInfo;
  exercise: Exercise;
  players: Player[];
  headline: string;
  answer(action: Tagged): Promise<unknown>;
  verdict: MoveVerdict | undefined;
  /** These are shown under the verdict. */
  children: ComponentChildren;
}

function Outcome({ verdict, players, children }: Props & { verdict: MoveVerdict }) {
  const { correct, grade, too_close, explanation } = verdict;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: "end" });
    play(correct ? "good" : "bad");
  }, []);
  const praise = grade === "best" ? t("That’s it!") : too_close ? t("Too close to call") : t("Good enough");
  return (
    <section class="exercise-verdict panel" aria-label={t("The coach’s verdict")}>
      <h2 ref={heading} tabIndex={-1} class={correct ? "good" : "bad"}>
        <Icon name={correct ? "check" : "close"} /> {correct ? praise : t("Not the best move")}
      </h2>
      <p>{say(explanation, players)}</p>
      {children}
    </section>
  );
}

/** Draws one position to solve. Give it a new `key` for each position. */
export function ExerciseTable(props: Props) {
  const { game, exercise, players, verdict } = props;
  const { view, seat } = exercise;
  const module = moduleOf(game.key);
  const [draft, setDraft] = useState<unknown>();
  const [sent, setSent] = useState<TableProps["sent"]>();
  const [busy, run] = useTask();
  useKeyboardFocus(!verdict && !busy);
  const table: TableProps = {
    game,
    seq: 0,
    view,
    events: [],
    recent: [],
    fresh: false,
    seat,
    toAct: [seat],
    players,
    name: (of) => players[of]?.name ?? "",
    isYou: (of) => of === seat,
    over: false,
    replay: !!verdict,
    exercise: true,
    legal: verdict ? [] : exercise.legal,
    act: (action) =>
      run(async () => {
        setSent(action);
        await props.answer(action).finally(() => setSent(undefined));
        setDraft(undefined);
      }),
    sent,
    draft: verdict ? undefined : draft,
    setDraft,
    refuse: (reason) => toast(reason, "error"),
    better: verdict && { seat, action: verdict.best },
  };
  return (
    <>
      <Board
        module={module}
        table={table}
        log={[{ seq: 0, log: exercise.lead_up }]}
        forfeits={[]}
        headline={verdict ? t("Best: {move}", { move: say(verdict.best_phrase, players) }) : props.headline}
        advice={verdict ? undefined : module.hint(table)}
      />
      {verdict && <Outcome {...props} verdict={verdict} />}
    </>
  );
}
