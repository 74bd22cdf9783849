import { t } from "../../core/language";
import { rankName } from "../../ui/pieces";
import { allowsJumps, heldBy, rankOf } from "./cards";
import type { Props } from "./types";
import { can } from "./words";

export function tips({ view, legal, seat }: Pick<Props, "view" | "legal" | "seat">) {
  const me = view.players[seat ?? -1];
  const plain = view.phase === "play" && !view.threat && legal.length > 0;
  const wild =
    me &&
    heldBy(me)
      .map(rankOf)
      .find(
        (rank) => view.any_time.includes(rank) && (view.rules.burn_on_lower || view.powers[rank] !== "burn"),
      );
  return {
    goal: t("Get rid of your hand, then your face-up cards, then your blind ones. Don’t be the last."),
    jump:
      view.phase === "play" &&
      allowsJumps(view) &&
      t("Watch the pile between your turns. If one of your cards glows, tap it quickly to jump in."),
    memory:
      view.rules.picked_up === "hidden" &&
      t("At this table, nothing reminds you of what the others pick up. Try to remember it."),
    beat:
      plain &&
      can(legal, "play") &&
      !!view.demand &&
      !view.demand.lower &&
      t("The pile asks for {rank} or higher. Tap a card that fits.", {
        rank: rankName(view.demand.rank),
      }),
    stuck:
      plain &&
      can(legal, "pickup") &&
      !can(legal, "play") &&
      t("When nothing fits, the whole pile goes into your hand. It happens to everyone."),
    wild:
      plain &&
      !!wild &&
      t(
        "A card with a label has a power. Your {rank} goes on any card, so it can get you out of trouble later.",
        {
          rank: rankName(wild),
        },
      ),
    table:
      plain &&
      !me?.hand_count &&
      t("Your hand is empty, so you play from the table: face-up cards first, then the blind ones, unseen."),
  };
}
