import { Ladder } from "./Ladder";
import { livesInWords } from "./Lives";
import { Seat } from "./Seat";
import type { Action, Props } from "./types";
import { chanceOfReaching, claimable, diceOnShow, MIA, rollOf, spoken } from "./values";

interface Choice {
  label: string;
  note: string;
  look?: string;
  /** Missing while the button cannot be used. */
  action?: Action;
}

function honesty(props: Props, value: number): string {
  const { view } = props;
  if (!view.dice) return `blind: true ${chanceOfReaching(view, value)}% of the time`;
  const dice = diceOnShow(props);
  if (!dice) return "straight face";
  const above = view.ladder.indexOf(value) - view.ladder.indexOf(rollOf(dice));
  return above > 0 ? "a bluff" : above < 0 ? "less than you have" : "the truth";
}

function announcing(props: Props): Choice {
  const value = props.draft?.value;
  const fresh = props.view.must_announce;
  const look = fresh || value ? "primary" : "";
  if (!value) return { label: fresh ? "Claim" : "Raise", note: "pick a value", look };
  return {
    label: `${fresh ? "Claim" : "Raise to"} ${spoken(value)}`,
    note: fresh ? honesty(props, value) : "no new roll",
    look,
    action: { type: "announce", value },
  };
}

function choices(props: Props & { seat: number }): Choice[] {
  const { view, legal, seat } = props;
  const allowed = (type: Action["type"]) => legal.find((action) => action.type === type);
  if (view.must_announce && legal.length) return [announcing(props)];
  const claim = legal.length ? view.claim?.value : undefined;
  const cost = claim === MIA ? 2 : 1;
  const call = {
    label: "Liar!",
    note: claim ? `risk ${livesInWords(Math.min(cost, view.lives[seat] ?? cost))}` : "lift the cup",
    look: "danger",
    action: allowed("call"),
  };
  const roll = {
    label: "Roll",
    note: claim
      ? view.claim?.owner === seat
        ? "and beat it"
        : "believe it"
      : legal.length
        ? "open the round"
        : "shake the cup",
    look: props.draft?.value ? "" : "primary",
    action: allowed("roll"),
  };
  if (!claim) return legal.length ? [roll] : [call, roll];
  const others = [
    { label: "Give in", note: "lose 1 life", action: allowed("concede") },
    { label: "Pass", note: "answer for it", action: allowed("pass") },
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
          {choices(props).map(({ label, note, look = "", action }) => (
            <button
              key={label.split(" ")[0]}
              type="button"
              class={`button large ${look}`}
              disabled={!action}
              data-autofocus={action?.type === "roll" || undefined}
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
