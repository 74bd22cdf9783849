import "./practice.css";
import { useState } from "preact/hooks";
import { plainPost } from "../core/api";
import { t, tn } from "../core/language";
import type { GameInfo } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import type { Habits as Found, Habit, HabitShare } from "../core/wire";
import { number, percent } from "../core/words";
import { Icon } from "../ui/Icon";

const TRENDS = {
  improving: [t("Improving"), "good"],
  worsening: [t("Getting worse"), "danger"],
  unclear: [t("No clear change"), ""],
};

const rateOf = ({ faults, out_of }: HabitShare) => percent(faults / out_of);

function OneHabit({ game, habit, matches }: { game: GameInfo; habit: Habit; matches: number }) {
  const { overall, earlier, lately } = habit;
  const [trend, tone] = TRENDS[habit.trend];
  return (
    <li class="panel stack habit">
      <h2>
        {t("{habit}: {faults} times in {matches} matches", {
          habit: habit.text,
          faults: overall.faults,
          matches,
        })}
      </h2>
      <p>
        {t(
          "That is {rate} of the times that you could have. It costs about {points} points of your chance of winning in each match.",
          {
            rate: rateOf(overall),
            points: number((100 * habit.cost) / matches, 1),
          },
        )}
      </p>
      <p>
        <span class={`badge ${tone}`}>{trend}</span>{" "}
        {earlier.out_of > 0 &&
          lately.out_of > 0 &&
          t("{earlier} in your earlier matches, and {lately} lately.", {
            earlier: rateOf(earlier),
            lately: rateOf(lately),
          })}
      </p>
      <a class="button primary" href={`/practice/${game.key}/habits/${habit.key}/`}>
        <Icon name="repeat" /> {t("Drill it")}
      </a>
    </li>
  );
}

export function Habits({ game, first }: { game: GameInfo; first: Found }) {
  const [{ results, matches, to_analyse }, setFound] = useState(first);
  // Each request also has a few more matches analysed.
  const load = () => plainPost<Found>(`practice/habits/${game.key}/`).then(setFound);
  useRefetch(to_analyse ? load : null, { subject: "practice", fallback: 2000 });
  return (
    <div class="stack habits">
      <p class="lead">
        {results.length
          ? t("These kinds of fault cost you most. Only you can see this page.")
          : matches
            ? tn(
                "The coach sees no habit in your {count} analysed match. It names one only when a kind of fault comes up again and again.",
                "The coach sees no habit in your {count} analysed matches. It names one only when a kind of fault comes up again and again.",
                matches,
              )
            : t("Play a few matches, and the coach will look through them for faults that keep coming up.")}
      </p>
      <p class="small muted" role="status">
        {to_analyse > 0 &&
          tn("Going through {count} more match…", "Going through {count} more matches…", to_analyse)}
      </p>
      <ol class="stack">
        {results.map((habit) => (
          <OneHabit key={habit.key} {...{ game, habit, matches }} />
        ))}
      </ol>
      <a class="button quiet" href="/practice/">
        <Icon name="back" /> {t("Back to practice")}
      </a>
    </div>
  );
}
