import { useState } from "preact/hooks";
import { rich, t } from "../../core/language";
import { number } from "../../core/words";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Dice } from "./Dice";
import type { Rules } from "./types";

function Sets({ rules }: { rules: Rules }) {
  const sets: [name: string, example: string, worth: number | string][] = [
    [t("Each 1"), "1", 100],
    [t("Each 5"), "5", 50],
    [t("Three 1s"), "111", rules.triple_ones],
    [t("Other triples"), "444", t("100 × face")],
    [t("Four alike"), "3333", rules.four_alike],
    [t("Five alike"), "33333", rules.five_alike],
    [t("Six alike"), "333333", rules.six_alike === "win" ? t("Wins") : rules.six_alike],
    [t("Straight"), "123456", rules.straight],
    [t("Three pairs"), "224466", rules.three_pairs],
    [t("Two triplets"), "333666", rules.two_triplets],
    [t("Four and a pair"), "444466", rules.four_and_pair],
    [t("Four or five 2s"), "2222", rules.four_twos ? t("Lose all") : 0],
  ];
  return (
    <table class="tt-sets">
      <tbody>
        {sets
          .filter(([, , worth]) => worth)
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

/** The scoring table: on a slate beside the tray where there is room, and always behind a button. */
export const Slate = ({ rules }: { rules: Rules }) => (
  <div class="tt-slate" aria-hidden="true">
    <Sets rules={rules} />
  </div>
);

export function ScoringButton({ rules }: { rules: Rules }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet tt-scoring" onClick={() => setOpen(true)}>
        <Icon name="list" />
        {t("Scoring")}
      </button>
      {open && (
        <Dialog title={t("Scoring")} onClose={() => setOpen(false)}>
          <Sets rules={rules} />
          <p class="small muted">{t("A set must come from one roll, and every die you keep must score.")}</p>
          <p class="small muted tt-keys">
            {rich(
              t(
                "Keys: <kbd>1</kbd> to <kbd>6</kbd> take a die, <kbd>A</kbd> takes all that score, <kbd>R</kbd> rolls and <kbd>B</kbd> banks.",
              ),
            )}
          </p>
        </Dialog>
      )}
    </>
  );
}
