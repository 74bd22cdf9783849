// Enters a turn throw by throw. The server scores each throw, and lists what may be kept from it.

import { useState } from "preact/hooks";
import { t, tn } from "../../core/language";
import type { TenthousandSelection as Selection } from "../../core/wire";
import { number } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { Die } from "../../ui/pieces";
import type { Turn } from "./PadKeys";

const FACES = [1, 2, 3, 4, 5, 6];

export const Row = ({ faces }: { faces: (number | undefined)[] }) => (
  <span class="tt-pad-row" role="img" aria-label={faces.filter(Boolean).join(", ") || t("No dice yet")}>
    {faces.map((face, position) =>
      face ? <Die key={position} face={face} label="" /> : <i key={position} />,
    )}
  </span>
);

/** Asks for the faces of one throw. `count` is undefined if only the players know how many dice it has. */
function Faces({
  view,
  seat,
  player,
  taken,
  enter,
  count,
  kept,
}: Turn & { count?: number; kept?: Selection }) {
  const [dice, setDice] = useState<number[]>([]);
  const most = count ?? view.rules.dice_count;
  const send = (all: number[]) =>
    enter({
      entry: { seat, dice: all, ...(kept && { keep: kept.dice }), ...(taken && { rule: "take_over" }) },
      text: t("{player} rolled {dice}.", { player, dice: all.join(" ") }),
    });
  function tap(face: number) {
    const all = [...dice, face].slice(0, most);
    setDice(all);
    if (all.length === most) send(all);
  }
  return (
    <>
      <div class="tt-pad-thrown">
        <Row faces={Array.from({ length: most }, (_, index) => dice[index])} />
        {!count && (
          <button type="button" class="button primary" disabled={!dice.length} onClick={() => send(dice)}>
            {t("Done")}
          </button>
        )}
        <button
          type="button"
          class="button square"
          aria-label={t("Erase")}
          onClick={() => setDice(dice.slice(0, -1))}
        >
          <Icon name="back" />
        </button>
      </div>
      <div class="tt-faces">
        {FACES.map((face) => (
          <button key={face} type="button" class="piece" onClick={() => tap(face)}>
            <Die face={face} />
          </button>
        ))}
      </div>
    </>
  );
}

function Keeping(props: Turn) {
  const { view, seat, player, enter } = props;
  const [chosen, choose] = useState(0);
  const [rolling, setRolling] = useState(false);
  const kept = view.selections[chosen] as Selection;
  const total = view.turn_points + kept.points;
  const count = view.roll.length - kept.dice.length || view.rules.dice_count;
  const bank = () =>
    enter({
      entry: { seat, keep: kept.dice },
      text: t("{player} banked {points}.", { player, points: number(total) }),
      change: total,
      endsTurn: true,
    });
  if (rolling)
    return (
      <>
        <button type="button" class="button quiet" onClick={() => setRolling(false)}>
          <Icon name="back" />
          <Row faces={kept.dice} /> {number(total)}
        </button>
        <Faces {...props} count={count} kept={kept} />
      </>
    );
  return (
    <>
      <div class="tt-keeps">
        {view.selections.map(({ dice, points }, index) => (
          <button
            key={dice.join()}
            type="button"
            class="button"
            aria-pressed={index === chosen}
            onClick={() => choose(index)}
          >
            <Row faces={dice} /> {number(points)}
          </button>
        ))}
      </div>
      <div class="tt-pad-rules">
        <button type="button" class="button large" onClick={() => setRolling(true)}>
          {tn("Roll {count} die", "Roll {count} dice", count)}
        </button>
        <button type="button" class="button large primary" onClick={bank}>
          {t("Bank {points}", { points: number(total) })}
        </button>
      </div>
    </>
  );
}

export function PadThrow(props: Turn) {
  const { view, settled, offline, player, taken } = props;
  const offered = view.offer?.dice ?? 0;
  return (
    <div class="tt-throw">
      <div class="tt-throw-head">
        <b>
          {offline
            ? t("Scoring the dice needs a signal. Type the points instead.")
            : !settled
              ? t("Adding up…")
              : view.roll.length
                ? t("What does {player} keep?", { player })
                : t("Tap the dice that {player} threw.", { player })}
        </b>
        <button type="button" class={`button ${offline ? "primary" : ""}`} onClick={props.onSwitch}>
          {t("Keypad")}
        </button>
      </div>
      {settled &&
        !offline &&
        (view.roll.length ? (
          <Keeping {...props} />
        ) : (
          <Faces
            key={taken}
            {...props}
            count={!taken ? view.rules.dice_count : offered > 0 ? offered : undefined}
          />
        ))}
    </div>
  );
}
