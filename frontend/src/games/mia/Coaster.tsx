import { useEffect, useRef } from "preact/hooks";
import { t } from "../../core/language";
import { animate, arrive, shake, tumble, useFreshStep } from "../../ui/motion";
import { Cup } from "../../ui/pieces";
import { announce } from "../../ui/toast";
import { Roll } from "./Roll";
import type { Props } from "./types";
import { cupCameUp, diceOnShow, happened, rollOf, showdownOnShow, spoken, tipCup } from "./values";

/** How long a called cup trembles before it lifts. The style sheet's --suspense is the same. */
export const SUSPENSE = 700;

const AT_REST = { translate: "0 0", rotate: "0deg", scale: 1 };

/** Returns the handlers that keep the cup up while it is held. A key or a screen reader tips it instead. */
function holding({ draft, setDraft }: Props) {
  const hold = (held: boolean) => () => setDraft((old) => ({ ...old, held }));
  return {
    "data-hold": true,
    onPointerDown: hold(true),
    onPointerUp: hold(false),
    onPointerLeave: hold(false),
    onPointerCancel: hold(false),
    onBlur: hold(false),
    onContextMenu: (event: Event) => event.preventDefault(),
    onClick: ({ detail }: MouseEvent) => hold(!detail && !draft?.held)(),
  };
}

/** Draws the cup on its mat. The dice are in the page only while they are on show. */
export function Coaster(props: Props) {
  const { view, events } = props;
  const mat = useRef<HTMLDivElement>(null);
  const lifted = showdownOnShow(view)?.dice;
  const dice = lifted ?? diceOnShow(props);
  const opening = !view.trail.length && props.legal.find((action) => action.type === "roll");
  const canPeek = view.dice !== null && !props.replay && !props.exercise;

  // The log leaves the viewer's own roll out, so a screen reader says it whenever the screen shows it.
  const ownRoll = canPeek && !lifted && dice ? spoken(rollOf(dice)) : undefined;
  useEffect(() => {
    if (ownRoll) announce(t("The dice show {dice}", { dice: ownRoll }));
  }, [ownRoll]);

  useFreshStep(props, () => {
    const cup = mat.current?.querySelector(".cup");
    const mover = events.findLast((event) => event.type === "announced" || event.type === "passed");
    if (lifted && cupCameUp(props)) {
      const tremble = [0, -3, 3, -4, 4, -5, 0].map((angle, beat) => ({
        ...AT_REST,
        rotate: `${angle}deg`,
        offset: beat / 9,
      }));
      animate(cup, tremble, { duration: SUSPENSE * 1.5, easing: "linear" });
    } else if (mover && "seat" in mover) {
      if (!dice) arrive(cup, `seat-${mover.seat}`);
    } else if (happened(props, "rolled")) {
      if (dice) for (const die of mat.current?.querySelectorAll(".die") ?? []) tumble(die);
      else shake(cup);
    }
  });

  const cup = <Cup label={canPeek || opening ? "" : dice ? t("The cup is up") : t("The cup is down")} />;
  return (
    <div
      ref={mat}
      class={`mia-coaster ${lifted ? "lifted" : dice ? "tipped" : ""}`}
      data-sent={props.sent?.type === "roll" || props.sent?.type === "call" || undefined}
      data-better={props.better && props.better.action.type !== "announce" ? "" : undefined}
    >
      {dice && (
        <span role="img" aria-label={t("The dice show {dice}", { dice: spoken(rollOf(dice)) })}>
          <Roll value={rollOf(dice)} />
        </span>
      )}
      {canPeek ? (
        <button
          type="button"
          class="piece mia-cup"
          aria-label={props.shared ? undefined : dice ? t("Hide the dice") : t("Peek under the cup")}
          {...(props.shared ? holding(props) : { onClick: () => tipCup(props) })}
        >
          {cup}
          <span class="mia-tag">
            {props.shared ? (ownRoll ?? t("Hold to peek")) : dice ? t("Hide") : t("Peek")}
          </span>
        </button>
      ) : opening && !lifted ? (
        <button
          type="button"
          class="piece mia-cup"
          aria-label={t("Shake the cup")}
          onClick={() => props.act(opening)}
        >
          {cup}
        </button>
      ) : (
        <span class="mia-cup">{cup}</span>
      )}
    </div>
  );
}
