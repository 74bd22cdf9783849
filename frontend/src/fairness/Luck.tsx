import { t } from "../core/language";
import type { Tally } from "../core/luck";
import { number } from "../core/words";
import { Die } from "../ui/pieces";

/** Returns the range of two standard deviations on either side of the mean. */
function usualRange({ tries, chance }: Tally): string {
  const [mean, spread] = [tries * chance, 2 * Math.sqrt(tries * chance * (1 - chance))];
  const [least, most] = [Math.max(0, Math.round(mean - spread)), Math.min(tries, Math.round(mean + spread))];
  return `${number(least)}–${number(most)}`;
}

export function Luck({ title, tallies }: { title: string; tallies: Tally[] }) {
  if (!tallies.some(({ tries }) => tries)) return null;
  return (
    <div class="luck">
      <table>
        <caption>{title}</caption>
        <thead>
          <tr>
            <td />
            {[t("Yours"), t("Expected"), t("Usual")].map((heading) => (
              <th key={heading} scope="col" class="numeric">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tallies.map((tally) => (
            <tr key={tally.label}>
              <th scope="row">{tally.face ? <Die face={tally.face} /> : tally.label}</th>
              <td class="numeric">
                <b>{number(tally.count)}</b>
              </td>
              <td class="numeric">{number(tally.tries * tally.chance, 1)}</td>
              <td class="numeric">{usualRange(tally)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        {t("By chance alone, a count falls outside its usual range about once in twenty.")}
      </p>
    </div>
  );
}
