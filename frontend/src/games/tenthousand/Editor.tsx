// Sets up a position of 10,000 for the coach.

import { Count, DiceField, NumberField, nameOfSeat, Seats } from "../../coach/fields";
import type { EditorModule, EditorProps } from "../../core/editor";
import { t } from "../../core/language";
import type { TenthousandPosition as Position } from "../../core/wire";
import { optionsOf } from "../../ui/Choices";
import type { View } from "./types";

type Props = EditorProps<Position, View["rules"]>;

/** Draws the fields that only some house rules need. */
function HouseRules({ rules, position, change }: Props) {
  const { scores, roll, offer, busts } = position;
  return (
    <>
      {(rules.take_over || offer) && (!roll?.length || offer) && (
        <>
          <NumberField
            label={t("Points that you may take over")}
            value={offer?.points}
            onChange={(points) => change({ offer: points ? { points, dice: offer?.dice ?? 1 } : undefined })}
          />
          {offer && (
            <Count
              label={t("Dice that you would roll")}
              value={offer.dice}
              most={rules.dice_count}
              onChange={(dice) => change({ offer: { ...offer, dice: dice || 1 } })}
            />
          )}
        </>
      )}
      {rules.three_busts > 0 &&
        scores.map((_, seat) => (
          <Count
            key={seat}
            label={t("{player}: busts in a row", { player: nameOfSeat(seat) })}
            value={busts?.[seat]}
            most={2}
            onChange={(run) =>
              change({ busts: scores.map((_, of) => (of === seat ? run : (busts?.[of] ?? 0))) })
            }
          />
        ))}
      {rules.equal_turns && (
        <label class="field">
          {t("Who had the first turn")}
          <select
            value={
              position.starter ??
              Math.max(
                0,
                scores.findIndex((score) => score >= rules.target),
              )
            }
            onChange={(event) => change({ starter: Number(event.currentTarget.value) })}
          >
            {optionsOf(scores.map((_, seat) => [seat, nameOfSeat(seat)]))}
          </select>
        </label>
      )}
    </>
  );
}

function Editor(props: Props) {
  const { game, rules, position, change } = props;
  const { scores, roll = [], left } = position;
  return (
    <>
      <DiceField
        label={t("Your roll")}
        help={t("Tap the dice that you have just rolled.")}
        dice={roll}
        most={rules.dice_count}
        onChange={(dice) => change({ roll: dice })}
      />
      <div class="editor-pair">
        <NumberField
          label={t("Kept this turn")}
          value={position.turn_points}
          onChange={(points) => change({ turn_points: points })}
        />
        {scores.map(
          (score, seat) =>
            !left?.includes(seat) && (
              <NumberField
                key={seat}
                label={seat ? nameOfSeat(seat) : t("Your score")}
                value={score}
                onChange={(points) => change({ scores: scores.with(seat, points) })}
              />
            ),
        )}
      </div>
      <HouseRules {...props} />
      <Seats
        game={game}
        bySeat={scores}
        added={0}
        onChange={(all) =>
          change({ scores: all, busts: undefined, starter: undefined, closer: undefined, left: undefined })
        }
      />
    </>
  );
}

export default { blank: () => ({ scores: [0, 0] }), Editor } satisfies EditorModule<Position, View["rules"]>;
