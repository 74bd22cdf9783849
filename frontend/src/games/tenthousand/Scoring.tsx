import { rich, t } from "../../core/language";
import { number } from "../../core/words";
import { DialogButton } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Dice } from "./Dice";
import type { Rules } from "./types";

/** What four, five and six of a kind are worth, as multiples of a triple, for each value of `alike`. */
const MULTIPLES = { flat: undefined, doubling: [2, 4, 8], adding: [2, 3, 4] };

function Sets({ rules }: { rules: Rules }) {
  const [four = rules.four_alike, five = rules.five_alike, six = rules.six_alike] =
    MULTIPLES[rules.alike]?.map((times) => t("{times} × triple", { times })) ?? [];
  const sets: [name: string, example: string, worth: number | string][] = [
    [t("Each 1"), "1", 100],
    [t("Each 5"), "5", 50],
    [t("Three 1s"), "111", rules.triple_ones],
    [t("Other triples"), "444", t("100 × face")],
    [t("Four alike"), "3333", four],
    [t("Five alike"), "33333", five],
    [t("Six alike"), "333333", rules.six_alike === "win" ? t("Wins") : six],
    [t("Straight"), "123456", rules.straight],
    [t("Short straight"), "12345", rules.short_straight],
    [t("Three pairs"), "224466", rules.three_pairs],
    [t("Two triplets"), "333666", rules.two_triplets],
    [t("Four and a pair"), "444466", rules.four_and_pair],
    [t("Nothing at all"), "223346".slice(-rules.dice_count), rules.no_score],
    [t("Third bust in a row"), "", -rules.three_busts],
    [t("Four or five 2s"), "2222", rules.four_twos ? t("Lose all") : 0],
  ];
  return (
    <table class="tt-sets">
      <tbody>
        {sets
          .filter(([, example, worth]) => worth && example.length <= rules.dice_count)
          .map(([name, example, worth]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <Dice faces={[...example].map(Number)} />
              </td>
              <td class="numeric">{typeof worth === "number" ? number(worth) : worth}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** Draws the scoring table on a slate beside the tray, if there is room. A button always opens it too. */
export const Slate = ({ rules }: { rules: Rules }) => (
  <div class="tt-slate" aria-hidden="true">
    <Sets rules={rules} />
  </div>
);

export function ScoringButton({ rules }: { rules: Rules }) {
  const scoring = () => (
    <>
      <Sets rules={rules} />
      <p class="small muted">{t("A set must come from one roll, and every die you keep must score.")}</p>
      <p class="small muted tt-keys">
        {rich(
          t(
            "Keys: <kbd>1</kbd> to <kbd>6</kbd> take a die, <kbd>A</kbd> takes all that score, <kbd>R</kbd> rolls and <kbd>B</kbd> banks.",
          ),
        )}{" "}
        {rules.take_over && rich(t("<kbd>T</kbd> takes over."))}
      </p>
    </>
  );
  return (
    <DialogButton class="button quiet tt-scoring" heading={t("Scoring")} dialog={scoring}>
      <Icon name="list" />
      {t("Scoring")}
    </DialogButton>
  );
}
