import { useState } from "preact/hooks";
import { number } from "../../core/words";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Dice } from "./Dice";
import type { Rules } from "./types";

function Sets({ rules }: { rules: Rules }) {
  const sets: [name: string, example: string, worth: number | string][] = [
    ["Each 1", "1", 100],
    ["Each 5", "5", 50],
    ["Three 1s", "111", rules.triple_ones],
    ["Other triples", "444", "100 × face"],
    ["Four alike", "3333", rules.four_alike],
    ["Five alike", "33333", rules.five_alike],
    ["Six alike", "333333", rules.six_alike === "win" ? "Wins" : rules.six_alike],
    ["Straight", "123456", rules.straight],
    ["Three pairs", "224466", rules.three_pairs],
    ["Two triplets", "333666", rules.two_triplets],
    ["Four and a pair", "444466", rules.four_and_pair],
    ["Four or five 2s", "2222", rules.four_twos ? "Lose all" : 0],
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
        Scoring
      </button>
      {open && (
        <Dialog title="Scoring" onClose={() => setOpen(false)}>
          <Sets rules={rules} />
          <p class="small muted">A set must come from one roll, and every die you keep must score.</p>
          <p class="small muted tt-keys">
            Keys: <kbd>1</kbd> to <kbd>6</kbd> take a die, <kbd>A</kbd> takes all that score, <kbd>R</kbd>{" "}
            rolls and <kbd>B</kbd> banks.
          </p>
        </Dialog>
      )}
    </>
  );
}
