import { capitalised, number, plural } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { ALL_DICE, attempt, choice, commit, isChoosing, takeBest } from "./choice";
import { Dice } from "./Dice";
import { LastTurn, Score, Track } from "./Score";
import { useShortcuts } from "./shortcuts";
import { lead, loss } from "./standing";
import type { Props } from "./types";

type MineProps = Props & { seat: number };

/** What the tapped dice are worth; at other times, the viewer's own bust for as long as the view has it. */
function Worth(props: MineProps) {
  const { view, seat } = props;
  if (!isChoosing(props)) {
    const bust = view.last_bust;
    if (bust?.seat !== seat || view.last_turns[seat]) return null;
    return (
      <>
        <Dice faces={bust.dice} />
        <span class="bad">{loss(bust) ? `You lost ${number(loss(bust))}` : "You went bust"}</span>
      </>
    );
  }
  const { dice, selection } = choice(props);
  if (!dice.length) return <span class="muted">No dice chosen yet</span>;
  return (
    <>
      {selection?.name ? capitalised(selection.name) : <Dice faces={dice} />}
      {selection ? (
        <strong class="figure">+{number(selection.points)}</strong>
      ) : (
        <span class="bad">Not a set yet</span>
      )}
    </>
  );
}

function afterBanking({ view, seat }: MineProps, points: number): string {
  const score = (view.scores[seat] ?? 0) + points;
  if (points < view.minimum) return `needs ${number(view.minimum)}`;
  if (view.closer !== null) return score > lead(view) ? "takes the lead" : "not enough to win";
  if (score >= view.rules.target) return view.rules.last_round ? "starts the last round" : "wins the match";
  return `makes ${number(score)}`;
}

function Move(props: MineProps & { move: "roll" | "bank"; title: string; detail: string | false }) {
  const { move, title, detail } = props;
  const possible = typeof attempt(props, move) !== "string";
  return (
    <button
      type="button"
      class={`button large tt-${move} ${move === "roll" ? "primary" : ""}`}
      disabled={!props.legal.length}
      aria-disabled={!possible}
      aria-keyshortcuts={move.charAt(0)}
      onClick={() => commit(props, move)}
    >
      <span>{title}</span> {detail && <small>{detail}</small>}
    </button>
  );
}

function Moves(props: MineProps) {
  const { selection, total, left } = choice(props);
  if (!isChoosing(props)) return <Move {...props} move="roll" title="Roll the dice" detail={false} />;
  const again = left === ALL_DICE ? "Roll all six" : `Roll ${plural(left, "die", "dice")}`;
  return (
    <>
      <Move
        {...props}
        move="roll"
        title={selection ? again : "Roll again"}
        detail={!!selection && `risks ${number(total)}`}
      />
      <Move
        {...props}
        move="bank"
        title={selection ? `Bank ${number(total)}` : "Bank"}
        detail={!!selection && afterBanking(props, total)}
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
          <Icon name="flag" label="Target:" /> {number(view.rules.target)}
        </span>
        <Track {...own} rivals />
      </div>
      <div class="tt-worth">
        <p role="status">
          <Worth {...props} />
        </p>
        {isChoosing(props) && (
          <button type="button" class="button" aria-keyshortcuts="a" onClick={() => takeBest(props)}>
            Take all
          </button>
        )}
      </div>
      {/* New buttons for each roll let go of the focus, which the shell then gives to the dice. */}
      <div class="tt-moves" key={`${legal.length > 0} ${view.roll.length} ${view.turn_points}`}>
        {!props.over && !props.replay && <Moves {...props} />}
      </div>
    </div>
  );
}
