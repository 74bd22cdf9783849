import { t, tn } from "../../core/language";
import { number } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { attempt, type Button, choice, commit, isChoosing, takeBest } from "./choice";
import { Dice } from "./Dice";
import { LastTurn, Score, Track } from "./Score";
import { useShortcuts } from "./shortcuts";
import { loss } from "./standing";
import type { Props } from "./types";

/** The name of each scoring set, by the key that the view gives it. */
const SET_NAMES: Record<string, string> = {
  "a straight": t("A straight"),
  "three pairs": t("Three pairs"),
  "two triplets": t("Two triplets"),
  "four and a pair": t("Four and a pair"),
  "a short straight": t("A short straight"),
  "nothing at all": t("Nothing at all"),
};

type MineProps = Props & { seat: number };

/** Shows what the tapped dice are worth. At other times it shows the viewer's own last bust. */
function Worth(props: MineProps) {
  const { view, seat } = props;
  if (!isChoosing(props)) {
    const bust = view.last_bust;
    if (bust?.seat !== seat || view.last_turns[seat] || (view.turn === seat && view.roll.length)) return null;
    return (
      <>
        <Dice faces={bust.dice} />
        <span class="bad">
          {loss(bust) ? t("You lost {points}", { points: loss(bust) }) : t("You went bust")}
        </span>
      </>
    );
  }
  const { dice, selection } = choice(props);
  if (!dice.length) return <span class="muted">{t("No dice chosen yet")}</span>;
  return (
    <>
      {selection?.name ? SET_NAMES[selection.name] : <Dice faces={dice} />}
      {selection ? (
        <strong class="figure">+{number(selection.points)}</strong>
      ) : (
        <span class="bad">{t("Not a set yet")}</span>
      )}
    </>
  );
}

function afterBanking(props: MineProps): string | false {
  const { view, seat } = props;
  const { banking, total } = choice(props);
  const words = {
    too_little: t("needs {points}", { points: view.minimum }),
    must_roll: t("you must roll"),
    takes_lead: view.leader === seat ? t("adds to your lead") : t("takes the lead"),
    falls_short: t("not enough to win"),
    starts_last_round: t("starts the last round"),
    wins: t("wins the match"),
    scores: t("makes {score}", { score: (view.scores[seat] ?? 0) + total }),
  };
  return !!banking && words[banking];
}

function Move(props: MineProps & { move: Button; title: string; detail: string | false }) {
  const { move, title, detail, sent } = props;
  const possible = typeof attempt(props, move) !== "string";
  return (
    <button
      type="button"
      class={`button large tt-${move} ${move === "roll" ? "primary" : ""}`}
      disabled={!props.legal.length}
      aria-disabled={!possible}
      aria-keyshortcuts={move.charAt(0)}
      data-sent={(sent?.type === "keep" ? sent.then : sent?.type) === move || undefined}
      onClick={() => commit(props, move)}
    >
      <span>{title}</span> {detail && <small>{detail}</small>}
    </button>
  );
}

function Moves(props: MineProps) {
  const { selection, total, left } = choice(props);
  const every = props.view.rules.dice_count;
  const rollAll = every === 5 ? t("Roll all five") : t("Roll all six");
  const offer = props.legal.length ? props.view.offer : null;
  if (offer)
    return (
      <>
        <Move {...props} move="roll" title={rollAll} detail={t("from nothing")} />
        <Move
          {...props}
          move="take_over"
          title={t("Take over")}
          detail={tn("{points}, with {count} die", "{points}, with {count} dice", offer.dice, {
            points: offer.points,
          })}
        />
      </>
    );
  if (!isChoosing(props)) return <Move {...props} move="roll" title={t("Roll the dice")} detail={false} />;
  const again = left === every ? rollAll : tn("Roll {count} die", "Roll {count} dice", left);
  return (
    <>
      <Move
        {...props}
        move="roll"
        title={selection ? again : t("Roll again")}
        detail={!!selection && t("risks {points}", { points: total + props.view.penalty })}
      />
      <Move
        {...props}
        move="bank"
        title={selection ? t("Bank {points}", { points: total }) : t("Bank")}
        detail={afterBanking(props)}
      />
    </>
  );
}

export function Mine(props: MineProps) {
  const { view, seat, legal } = props;
  const own = { ...props, of: seat };
  useShortcuts(props);
  return (
    <div class="tt-mine">
      <div class="tt-race">
        <Score {...own} />
        <LastTurn {...own} />
        <span class="tt-target muted">
          <Icon name="flag" label={t("Target:")} /> {number(view.rules.target)}
        </span>
        <Track {...own} rivals />
      </div>
      <div class="tt-worth">
        <p role="status">
          <Worth {...props} />
        </p>
        {isChoosing(props) && (
          <button type="button" class="button" aria-keyshortcuts="a" onClick={() => takeBest(props)}>
            {t("Take all")}
          </button>
        )}
      </div>
      {/* New buttons for each roll let go of the focus, which the shell then gives to the dice. */}
      <div
        class="tt-moves"
        key={`${legal.length > 0} ${view.roll.length} ${view.turn_points} ${!view.offer}`}
      >
        {!props.over && !props.replay && !view.left.includes(seat) && <Moves {...props} />}
      </div>
    </div>
  );
}
