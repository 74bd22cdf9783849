import { t, tn } from "../../core/language";
import type { LuckOf } from "../../core/luck";
import type { Step } from "../../core/protocol";
import type { Seen, View } from "./types";

/** Returns the cards that came to a seat from the deck. */
function dealtTo(steps: Step<View, Seen>[], seat: number): string[] {
  const { players, secrets } = (steps[0] as Step<View>).view;
  const drawn = steps.flatMap(({ events }) =>
    events.flatMap((event) => {
      const forced = event.type === "flipped" && event.slot === null;
      const fromStock = forced || event.type === "drew" || event.type === "attack_accepted";
      return fromStock && event.seat === seat ? ("card" in event ? event.card : event.cards) : [];
    }),
  );
  const dealt = [secrets?.blind[seat], players[seat]?.face_up, players[seat]?.hand];
  return [...dealt.flat(), ...drawn].flatMap((card) => card ?? []);
}

const luck: LuckOf<View, Seen> = (steps, seat) => {
  const { view } = steps[0] as Step<View>;
  const cards = dealtTo(steps, seat);
  const inPack = view.rules.joker === "none" ? 52 : 54;
  const tally = (label: string, ranks: string[]) => ({
    label,
    count: cards.filter((card) => ranks.includes(card.charAt(0))).length,
    tries: cards.length,
    chance: ranks.reduce((sum, rank) => sum + (rank === "X" ? 2 : 4), 0) / inPack,
  });
  const ordinary = (ranks: string) => [...ranks].filter((rank) => !view.any_time.includes(rank));
  return {
    title: tn("Your {count} card from the deck", "Your {count} cards from the deck", cards.length),
    tallies: [
      tally(t("Go on anything"), view.any_time),
      tally(t("Others, jack or higher"), ordinary("JQKA")),
      tally(t("Others, below the jack"), ordinary("23456789T")),
    ],
  };
};

export default luck;
