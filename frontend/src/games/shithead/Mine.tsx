import "./mine.css";
import { t } from "../../core/language";
import { ordinal } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/pieces";
import { useListener } from "../../ui/useListener";
import { Actions } from "./Actions";
import { type Bunch, betterAmong, bunches, heldBy, rankOf, slotsOf, usedBy } from "./cards";
import { BunchButton, Row } from "./HeldCards";
import { SeatNote } from "./Seat";
import { Swap } from "./Swap";
import { useSuspense } from "./suspense";
import { TableCards } from "./TableCards";
import type { PlayerView, SeatedProps } from "./types";
import { can, jumpOf, whyNot } from "./words";

const THREE_SLOTS = [t("Left blind card"), t("Middle blind card"), t("Right blind card")];

type HeldProps = SeatedProps & { me: PlayerView };

/**
 * Draws the hand or, once that is empty, the face-up cards. One tap lifts a bunch, and a second plays it.
 * A jump is a race, so it takes only one tap.
 */
function Held(props: HeldProps) {
  const { me, view, legal, draft, setDraft, act, sent, premove } = props;
  const held = heldBy(me);
  const lifted = premove ? usedBy(premove.chosen, held) : (draft?.lifted ?? []);
  const together = bunches(view, held);
  const shown = me.hand_count ? together : held.map((card, at): Bunch => [{ card, at }]);
  const ranks = legal.flatMap((action) => (action.type === "play" ? action.cards.map(rankOf) : []));
  const fits = ([{ card }]: Bunch) => !!draft?.taking || ranks.includes(rankOf(card));
  const jump = jumpOf(props);
  const jumps = ([{ card }]: Bunch) => jump?.cards.map(rankOf).includes(rankOf(card));

  const cardsAt = (positions: number[]) => held.filter((_, index) => positions.includes(index));

  function lookOf(bunch: Bunch) {
    if (jumps(bunch)) return "jumping";
    if (fits(bunch)) return "playable";
    if (legal.length || jump) return "dim";
    return premove ? undefined : "idle";
  }

  function toLift(bunch: Bunch): number[] {
    const [{ card, at }] = bunch;
    const all = together.find((other) => other.some((one) => one.at === at)) ?? bunch;
    // A second card that goes on anything adds nothing, so a tap lifts only one.
    return view.any_time.includes(rankOf(card)) ? [at] : all.map((one) => one.at);
  }

  function tap(bunch: Bunch) {
    const [{ card }] = bunch;
    if (jump && jumps(bunch)) return act(jump);
    const isLifted = bunch.some((one) => lifted.includes(one.at));
    if (premove)
      return premove.choose(isLifted ? undefined : { type: "play", cards: cardsAt(toLift(bunch)) });
    if (draft?.taking) return act({ type: "pickup", card });
    if (!fits(bunch)) return props.replay || props.over ? undefined : props.refuse(whyNot(props, card));
    if (isLifted) return act({ type: "play", cards: cardsAt(lifted) });
    setDraft(() => ({ lifted: toLift(bunch) }));
  }

  const onTheirWay = usedBy(sent, held);
  const better = betterAmong(props, held);
  const buttons = shown.map((bunch) => (
    <BunchButton
      key={`${held} ${bunch[0].at}`}
      roles={view}
      bunch={bunch}
      look={lookOf(bunch)}
      lifted={lifted}
      autofocus={fits(bunch) || jumps(bunch)}
      better={bunch.filter(({ at }) => better.includes(at)).length}
      sent={bunch.some(({ at }) => onTheirWay.includes(at))}
      onTap={() => tap(bunch)}
    />
  ));

  return me.hand_count ? (
    <Row label={t("Your hand")} count={shown.length}>
      {buttons}
    </Row>
  ) : (
    <Row label={t("Your face-up cards")} onTable count={view.rules.table_cards}>
      {slotsOf(view).map((slot) => buttons[slot] ?? <Card key={slot} label={t("blind card")} />)}
    </Row>
  );
}

/** Draws the blind cards. Each slot keeps its place, so that a double tap cannot flip a second card. */
function Blind({ me, view, legal, act, sent }: HeldProps) {
  const ready = can(legal, "flip");
  return (
    <Row label={t("Your blind cards")} onTable count={view.rules.table_cards}>
      {slotsOf(view).map((slot) =>
        me.blind.includes(slot) ? (
          <button
            key={slot}
            type="button"
            class={`piece sh-blind ${ready ? "playable" : ""}`}
            aria-label={
              view.rules.table_cards === THREE_SLOTS.length
                ? THREE_SLOTS[slot]
                : t("Blind card {number}", { number: slot + 1 })
            }
            disabled={!ready}
            data-autofocus
            data-sent={(sent?.type === "flip" && sent.slot === slot) || undefined}
            onClick={() => act({ type: "flip", slot })}
          >
            <Card label="" />
          </button>
        ) : (
          <span key={slot} class="sh-place" />
        ),
      )}
    </Row>
  );
}

export function Mine(props: SeatedProps) {
  const before = useSuspense(props);
  const view = (props.legal.length || jumpOf(props) ? undefined : before) ?? props.view;
  useListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    props.setDraft((draft) => draft && { order: draft.order });
    props.premove?.choose(undefined);
  });
  const me = view.players[props.seat];
  if (!me) return null;
  if (view.phase === "swap") return <Swap {...props} me={me} />;
  const held = heldBy(me);
  const Cards = held.length ? Held : Blind;

  return (
    <div
      class="sh-mine"
      style={{
        "--count": Math.max(3, me.hand_count ? 0 : view.rules.table_cards, bunches(view, held).length),
      }}
    >
      {me.left ? (
        <p class="sh-out">
          <Icon name="flag" />
          <span class="muted">{t("Your cards have been set aside.")}</span>
        </p>
      ) : me.place ? (
        <p class="sh-out">
          <Icon name={me.place === 1 ? "trophy" : "check"} />
          <b class="figure">{t("You went out {place}", { place: ordinal(me.place) })}</b>
          {!props.over && (
            <span class="muted">
              {t("Your place is safe. Who will be the {loser}?", { loser: props.game.loser ?? "" })}
            </span>
          )}
        </p>
      ) : (
        <Cards {...props} view={view} me={me} />
      )}
      <div class="sh-waiting">
        {me.hand_count > 0 && <TableCards view={view} of={props.seat} />}
        <SeatNote view={view} of={props.seat} />
      </div>
      <Actions {...props} held={held} />
    </div>
  );
}
