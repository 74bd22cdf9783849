import { t } from "../../core/language";
import type { Props } from "./types";
import { claimable, MIA, rollOf } from "./values";

export function tips(props: Pick<Props, "view" | "legal">) {
  const { view, legal } = props;
  const can = (type: string) => legal.some((action) => action.type === type);
  const short = view.must_announce && view.dice && !claimable(props).includes(rollOf(view.dice));
  return {
    goal: t(
      "Roll in secret, and claim a roll, true or not. Get caught or call wrongly, and you lose a life.",
    ),
    end: view.rules.ends === "first_out" && t("The match ends as soon as one player has no lives left."),
    ladder: t(
      "The grid is every roll, lowest at the bottom left. The higher die comes first: a 4 and a 5 are 54.",
    ),
    call:
      can("call") &&
      can("roll") &&
      t("“Liar!” lifts the cup. If you roll instead, your own claim cannot be lower, whatever you get."),
    raise:
      view.rules.raise_unseen &&
      can("call") &&
      can("announce") &&
      t("You may raise the claim without rolling. The same dice must then reach it, and you answer for it."),
    bluff:
      !!short && can("announce") && !can("roll") && t("Your roll is too low to claim, so you must bluff."),
    mia:
      can("call") &&
      view.claim?.value === MIA &&
      view.call_cost === 2 &&
      t("Mia, a 2 and a 1, beats everything. Calling it wrongly costs you two lives."),
  };
}
