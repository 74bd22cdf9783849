import { t } from "../../core/language";
import type { Props } from "./types";

export function tips({ view, legal }: Pick<Props, "view" | "legal">) {
  const best = legal.length > 0 && view.selections[0];
  const mayBank = legal.some((action) => action.type === "keep" && action.then === "bank");
  return {
    goal: t("Score with the dice, and bank before your luck runs out. It is a race to {target}.", {
      target: view.rules.target,
    }),
    keep: !!best && t("Ones and fives score, and so do three of a kind. Tap the dice that you want to keep."),
    least:
      !!best &&
      view.turn_points + best.points < view.minimum &&
      t("You cannot bank until this turn is worth {least}, so keep something and roll the rest.", {
        least: view.minimum,
      }),
    bank:
      mayBank &&
      t("Banking makes this turn’s points safe. If you roll on and nothing scores, you lose them all."),
    hot:
      !!best &&
      best.dice.length === view.roll.length &&
      t("Every die here scores. Keep them all, and you get every die back to go on with."),
  };
}
