import { t } from "../../core/language";
import { betterAmong, usedBy } from "./cards";
import { BunchButton, Row } from "./HeldCards";
import type { PlayerView, SeatedProps } from "./types";

/** Returns every card that may be swapped, with the face-up ones first. */
function arranged({ hand, face_up, sealed }: PlayerView): string[] {
  const rest = [...face_up, ...(hand ?? [])];
  const chosen = (sealed ?? face_up).flatMap((card) => rest.splice(rest.indexOf(card), 1));
  return [...chosen, ...rest];
}

export function Swap(props: SeatedProps & { me: PlayerView }) {
  const { me, view, legal, draft, setDraft, act, sent, replay } = props;
  const order = draft?.order ?? arranged(me);
  const places = view.rules.table_cards;
  const choosing = legal.length > 0;
  const isFaceUp = (at: number) => at < places;
  const changed = order.slice(0, places).sort().join() !== me.face_up.toSorted().join();

  function tap(at: number) {
    if (!choosing) return;
    setDraft(({ order: now = order, moving } = {}) => {
      if (moving === at) return { order: now };
      if (moving === undefined || isFaceUp(moving) === isFaceUp(at)) return { order: now, moving: at };
      return { order: now.with(at, now[moving] as string).with(moving, now[at] as string) };
    });
  }

  const better = betterAmong(props, order);
  const buttons = order.map((card, at) => (
    <BunchButton
      key={at}
      roles={view}
      bunch={[{ card, at }]}
      where={isFaceUp(at) ? t("face up") : t("in hand")}
      look={choosing ? undefined : "idle"}
      lifted={[draft?.moving]}
      autofocus={at === 0}
      better={Number(better.includes(at))}
      sent={usedBy(sent, order).includes(at)}
      onTap={() => tap(at)}
    />
  ));

  return (
    <div class={`sh-mine sh-swap ${places > 3 ? "many" : ""}`}>
      <span class="eyebrow">{t("Face up")}</span>
      <Row label={t("Your face-up cards")} onTable count={places}>
        {buttons.slice(0, places)}
      </Row>
      <span class="eyebrow sh-in-hand">{t("In hand")}</span>
      <Row label={t("Your hand")} count={order.length - places}>
        {buttons.slice(places)}
      </Row>
      <div class="sh-actions">
        {choosing ? (
          <button
            type="button"
            class="button primary large"
            data-sent={!!sent || undefined}
            onClick={() => act({ type: "swap", face_up: order.slice(0, places) })}
          >
            {changed ? t("Lay these face up") : t("Keep them as dealt")}
          </button>
        ) : (
          !replay && <p class="muted">{t("Your choice is sealed until everyone has chosen.")}</p>
        )}
      </div>
    </div>
  );
}
