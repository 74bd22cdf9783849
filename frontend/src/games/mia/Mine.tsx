import { t, tn } from "../../core/language";
import { Ladder } from "./Ladder";

import { Seat } from "./Seat";
import type { Action, Props } from "./types";
import { chanceOfReaching, claimable, diceOnShow, MIA, rollOf, shortly } from "./values";

interface Choice {
  key: Action["type"];
  label: string;
  note: string;
  look?: string;
  /** A button that cannot be used has no action. */
  action?: Action;
}

function honesty(props: Props, value: number): string {
  const { view } = props;
  if (!view.dice) return t("blind: true {chance} of the time", { chance: chanceOfReaching(view, value) });
  const dice = diceOnShow(props);
  if (!dice) return t("straight face");
  const above = view.ladder.indexOf(value) - view.ladder.indexOf(rollOf(dice));
  return above > 0 ? t("a bluff") : above < 0 ? t("less than you have") : t("the truth");
}

function announcing(props: Props): Choice {
  const value = props.draft?.value;
  const fresh = props.view.must_announce;
  const look = fresh || value ? "primary" : "";
  if (!value)
    return { key: "announce", label: fresh ? t("Claim") : t("Raise"), note: t("pick a value"), look };
  return {
    key: "announce",
    label: fresh
      ? t("Claim {claim}", { claim: shortly(value) })
      : t("Raise to {claim}", { claim: shortly(value) }),
    note:
      value === MIA && props.view.rules.uncover
        ? t("and lift the cup")
        : fresh
          ? honesty(props, value)
          : t("no new roll"),
    look,
    action: { type: "announce", value },
  };
}

function choices(props: Props & { seat: number }): Choice[] {
  const { view, legal, seat } = props;
  const allowed = (type: Action["type"]) => legal.find((action) => action.type === type);
  if (view.must_announce && legal.length) {
    const again: Choice = {
      key: "roll",
      label: t("Roll again"),
      note: t("no looking"),
      action: allowed("roll"),
    };
    return again.action ? [again, announcing(props)] : [announcing(props)];
  }
  const claim = legal.length ? view.claim?.value : undefined;
  const cost = claim && view.call_cost;
  const call: Choice = {
    key: "call",
    label: t("Liar!"),
    note: cost ? tn("risk {count} life", "risk {count} lives", cost) : t("lift the cup"),
    look: "danger",
    action: allowed("call"),
  };
  const roll: Choice = {
    key: "roll",
    label: t("Roll"),
    note: claim
      ? view.claim?.owner === seat
        ? t("and beat it")
        : t("believe it")
      : legal.length
        ? t("open the round")
        : t("shake the cup"),
    look: props.draft?.value ? "" : "primary",
    action: allowed("roll"),
  };
  if (!claim) return legal.length ? [roll] : [call, roll];
  const others: Choice[] = [
    { key: "concede", label: t("Give in"), note: t("lose 1 life"), action: allowed("concede") },
    { key: "pass", label: t("Pass"), note: t("vouch for it"), action: allowed("pass") },
    roll,
  ];
  return [
    call,
    ...others.filter(({ action }) => action),
    ...(claimable(props).length ? [announcing(props)] : []),
  ];
}

export function Mine(props: Props & { seat: number }) {
  const playing = !props.replay && !props.over && props.view.lives[props.seat] !== 0;
  return (
    <div class="mia-mine">
      <Ladder {...props} />
      <Seat {...props} of={props.seat} />
      {playing && (
        <div class="mia-choices">
          {choices(props).map(({ key, label, note, look = "", action }) => (
            <button
              key={key}
              type="button"
              class={`button large ${look}`}
              disabled={!action}
              data-autofocus={(action?.type === "roll" && !props.view.must_announce) || undefined}
              data-sent={props.sent?.type === key || undefined}
              onClick={() => action && props.act(action)}
            >
              {label} <small>{note}</small>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
