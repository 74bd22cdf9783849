import { t } from "../../core/language";
import { number } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { arrive, fly, useFreshStep } from "../../ui/motion";
import { Die } from "../../ui/pieces";
import { choice } from "./choice";
import { ScoringButton, Slate } from "./Scoring";
import { lead } from "./standing";
import { Tray } from "./Tray";
import type { Props, View } from "./types";

function Goal({ view }: { view: View }) {
  if (view.closer === null)
    return (
      <p class="tt-goal">
        <Icon name="flag" /> {t("Target: {target}", { target: view.rules.target })}
      </p>
    );
  return (
    <p class="tt-goal tt-last-round">
      <strong>{t("Last round")}</strong> {t("beat {score}", { score: lead(view) })}
    </p>
  );
}

/** Draws a place for each die. They fill as dice are set aside. Dice that are only tapped so far show faintly. */
function Aside(props: Props) {
  const { view } = props;
  const kept = view.aside.flat();
  const faces = [...kept, ...choice(props).dice];
  if (view.turn_points && !faces.length && view.roll.length % view.rules.dice_count === 0)
    return (
      <p class="tt-aside tt-hot">
        <Icon name="flame" /> {t("Hot dice!")}
      </p>
    );
  return (
    <div
      class="tt-aside"
      role="img"
      aria-label={kept.length ? t("Set aside: {dice}", { dice: kept.join(", ") }) : t("Set aside: nothing")}
    >
      {Array.from({ length: view.rules.dice_count }, (_, place) => (
        <span key={place} class={place < kept.length ? "" : "tt-pending"} data-anchor={`aside-${place}`}>
          {faces[place] && <Die face={faces[place]} label="" />}
        </span>
      ))}
    </div>
  );
}

export function Centre(props: Props) {
  const { view, events } = props;
  useFreshStep(props, () => {
    for (const event of events)
      if (event.type === "banked")
        fly(<span class="tt-chip figure">+{number(event.points)}</span>, "tray", `seat-${event.seat}`, {
          duration: 700,
        });
    if (!events.some(({ type }) => type === "kept")) return;
    const first = view.aside.slice(0, -1).flat().length;
    for (let place = first; place < view.aside.flat().length; place++) arrive(`aside-${place}`, "tray");
  });
  return (
    <div class="tt-centre">
      <div class="tt-play">
        <Goal view={view} />
        <Tray {...props} />
        <Aside {...props} />
        <p class="tt-stake">
          <span class="eyebrow">{t("This turn")}</span>{" "}
          <span class="figure">{number(choice(props).total)}</span>
        </p>
        <ScoringButton rules={view.rules} />
      </div>
      <Slate rules={view.rules} />
    </div>
  );
}
