// Enters a game's result: the finishing order, or only who lost.

import { useState } from "preact/hooks";
import { t } from "../core/language";
import type { Typed } from "../core/pad";
import { ordinal } from "../core/words";
import { Choices } from "../ui/Choices";

export function Order({ names, enter }: { names: string[]; enter(typed: Typed): void }) {
  const [whole, setWhole] = useState(true);
  const [tapped, setTapped] = useState<number[]>([]);
  const complete = whole ? tapped.length >= names.length - 1 : tapped.length > 0;

  function placeOf(seat: number): number | undefined {
    if (!whole) return complete ? (tapped.includes(seat) ? names.length : 1) : undefined;
    return tapped.indexOf(seat) + 1 || (complete ? names.length : undefined);
  }
  function tap(seat: number) {
    const others = whole ? tapped.filter((each) => each !== seat) : [];
    setTapped(tapped.includes(seat) ? others : [...others, seat]);
  }
  function save() {
    const places = names.map((_, seat) => placeOf(seat) as number);
    const order = names
      .map((name, seat) => `${places[seat]}. ${name}`)
      .sort()
      .join(" · ");
    enter({ entry: { places }, text: t("Result: {order}", { order }) });
  }
  return (
    <div class="stack pad-order">
      <Choices
        label={whole ? t("Tap the names in the order in which they finished.") : t("Tap whoever lost.")}
        choices={[
          [true, t("Finishing order")],
          [false, t("Only who lost")],
        ]}
        value={whole}
        onChange={(chosen) => {
          setWhole(chosen);
          setTapped([]);
        }}
      />
      <div class="pad-names">
        {names.map((name, seat) => (
          <button
            key={seat}
            type="button"
            class="button"
            aria-pressed={tapped.includes(seat)}
            // The second half of a double tap would take the place away again.
            onClick={({ detail }) => detail > 1 || tap(seat)}
          >
            <span class="one-line">{name}</span>
            {placeOf(seat) && <span class="badge brass">{ordinal(placeOf(seat) as number)}</span>}
          </button>
        ))}
      </div>
      <button type="button" class="button primary large" disabled={!complete} onClick={save}>
        {t("Save the result")}
      </button>
    </div>
  );
}
