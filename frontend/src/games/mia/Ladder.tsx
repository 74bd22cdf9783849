import { t } from "../../core/language";
import { Icon } from "../../ui/Icon";
import { Roll } from "./Roll";
import type { Props } from "./types";
import { claimable, diceOnShow, MIA, rollOf, shortly } from "./values";

const ROW = 7;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -ROW,
  ArrowUp: ROW,
  Home: -3 * ROW,
  End: 3 * ROW,
};

/** Draws every claim, from 31 at the bottom left to Mia at the top right. Choosing one twice announces it. */
export function Ladder(props: Props) {
  const { view, draft, setDraft } = props;
  const open = claimable(props);
  const dice = diceOnShow(props);
  const rolled = dice && rollOf(dice);
  const standing = view.claim ? view.ladder.indexOf(view.claim.value) : -1;
  const tabStop = draft?.value ?? open.find((value) => value === rolled) ?? open[0];
  const better = props.better?.action.type === "announce" && props.better.action.value;
  const choose = (value: number) => setDraft((old) => ({ ...old, value }));

  function onKeyDown(event: KeyboardEvent, from: number) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const value = open[Math.max(0, Math.min(open.length - 1, open.indexOf(from) + step))] ?? from;
    choose(value);
    document.querySelector<HTMLElement>(`.mia-rung[data-value="${value}"] button`)?.focus();
  }

  return (
    <ol
      class={`mia-ladder ${props.replay || props.seat === null ? "compact" : ""}`}
      aria-label={t("Claims, lowest first")}
    >
      {view.ladder.map((value, rung) => {
        const notes = [rung === standing && t("the standing claim"), value === rolled && t("under the cup")];
        const face = (
          <>
            <b>{shortly(value)}</b>
            <Roll value={value} />
            {value === rolled && <Icon name="eye" />}
            <span class="visually-hidden">{notes.map((note) => note && `, ${note}`)}</span>
          </>
        );
        const place = rung === standing ? "standing" : rung < standing ? "beaten" : "";
        return (
          <li
            key={value}
            class={`mia-rung ${place} ${value === MIA ? "top" : ""}`}
            data-value={value}
            data-sent={(props.sent?.type === "announce" && props.sent.value === value) || undefined}
            data-better={value === better ? "" : undefined}
          >
            {open.includes(value) ? (
              <button
                type="button"
                class="piece"
                aria-pressed={draft?.value === value}
                tabIndex={value === tabStop ? 0 : -1}
                data-autofocus={view.must_announce || undefined}
                onClick={() =>
                  draft?.value === value ? props.act({ type: "announce", value }) : choose(value)
                }
                onKeyDown={(event) => onKeyDown(event, value)}
              >
                {face}
              </button>
            ) : (
              <span>{face}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
