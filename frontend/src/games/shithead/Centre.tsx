import "./centre.css";
import type { ComponentChildren } from "preact";
import { rich, t } from "../../core/language";
import { cardCount } from "../../core/words";
import { brief } from "../../table/names";
import { DialogButton } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { useFreshStep } from "../../ui/motion";
import { Card, cardName } from "../../ui/pieces";
import { backs } from "./cards";
import { moveCards } from "./movement";
import { Spread } from "./Spread";
import { flipIn, isSuspenseful, useSuspense } from "./suspense";
import type { Props, View } from "./types";
import { demandText, threatSign } from "./words";

const SHOWN_ON_PILE = 4;
const COUNTDOWN_FROM = 30;

const TITLES = { stock: t("Stock"), pile: t("Pile"), burnt: t("Burnt") };

interface ZoneProps {
  name: "stock" | "pile" | "burnt";
  cards: (string | null)[];
  /** The cards of seats that have left the match. */
  aside?: (string | null)[];
  children: ComponentChildren;
}

/** Draws a marked place on the felt. A tap spreads its cards out, with the top card first. */
function Zone({ name, cards, aside = [], children }: ZoneProps) {
  const [title, top] = [TITLES[name], cards.at(-1)];
  const spreads = () => (
    <>
      <Spread title={t("Top first")} cards={cards.toReversed()} />
      {aside.length > 0 && <Spread title={t("Set aside")} cards={aside} />}
    </>
  );
  return (
    <DialogButton
      class={`piece sh-zone sh-${name}`}
      aria-label={`${title} ${cardCount(cards.length)}${top ? `, ${t("{card} on top", { card: cardName(top) })}` : ""}`}
      heading={title}
      dialog={spreads}
    >
      <span
        class="sh-spot"
        data-anchor={name}
        style={{ "--depth": Math.min(5, Math.ceil(cards.length / 6)) }}
      >
        {children}
      </span>
      <span class="eyebrow">
        {title} <b>{cards.length}</b>
      </span>
    </DialogButton>
  );
}

function Fan({ cards }: { cards: string[] }) {
  const shown = cards.slice(-SHOWN_ON_PILE);
  return shown.map((card, index) => (
    <Card
      key={cards.length - shown.length + index}
      card={card}
      label=""
      class="sh-laid"
      style={{ "--at": index - (shown.length - 1) / 2 }}
    />
  ));
}

function Demand({ view, name, isYou }: Props) {
  const {
    threat,
    demand,
    to_act: [target = 0],
  } = view;
  if (view.phase === "over") return null;
  return (
    <p class={`sh-demand ${threat ? "threat" : ""}`} data-anchor="demand">
      {threat ? (
        rich(threatSign(threat, isYou(target)), {
          icon: <Icon name="warning" />,
          player: brief(name(target)),
        })
      ) : (
        <>
          {demand && <Icon name="next" class={demand.lower ? "sh-down" : "sh-up"} />} {demandText(view)}
        </>
      )}
    </p>
  );
}

function Notes({ view }: { view: View }) {
  const playing = view.phase === "play";
  const clockwise = view.direction === 1;
  return (
    <p class="sh-notes">
      {playing && view.players.filter(({ place, left }) => !place && !left).length > 2 && (
        <span class="badge" data-anchor="direction">
          <svg class={`icon sh-direction ${clockwise ? "" : "back"}`} viewBox="0 0 24 24" aria-hidden="true">
            <path d="M19.5 9A8 8 0 1 0 20 13M20 3.5V9.5H14" />
          </svg>
          {clockwise ? t("Clockwise") : t("Anticlockwise")}
        </span>
      )}
      {playing && view.stalemate_in <= COUNTDOWN_FROM && (
        <span class="badge brass">
          <Icon name="clock" /> {t("Stalemate in {count}", { count: view.stalemate_in })}
        </span>
      )}
    </p>
  );
}

export function Centre(props: Props) {
  const before = useSuspense(props);
  const view = before ?? props.view;
  useFreshStep(props, () => moveCards(props));

  const flip = flipIn(props);
  const burnt =
    props.fresh && !before && !view.pile.length && props.events.some(({ type }) => type === "burnt");
  const jump = props.events.find((event) => event.type === "played" && event.out_of_turn);
  const stock = view.secrets?.stock.toReversed() ?? backs(view.stock_count);
  const unseenAside = view.secrets?.aside ?? backs(view.aside_hidden);
  const ash = view.burnt.at(-1);

  return (
    <>
      <div class="sh-zones">
        <Zone name="stock" cards={stock}>
          {stock.length > 0 && <Card card={stock.at(-1)} label="" />}
        </Zone>
        <Zone name="pile" cards={view.pile}>
          <Fan cards={view.pile} />
          {burnt && (
            <span key={props.seq} class="sh-blaze">
              <Fan cards={view.burnt.slice(-1)} />
              <Icon name="flame" />
            </span>
          )}
          {jump && "seat" in jump && (
            <b key={`jump ${props.seq}`} class="badge brass sh-jumped">
              {props.isYou(jump.seat)
                ? t("You jumped in!")
                : t("{player} jumped in!", { player: brief(props.name(jump.seat)) })}
            </b>
          )}
          {flip && isSuspenseful(props) && (
            <span key={`flip ${props.seq}`} class={`sh-flip ${before ? "tense" : ""}`} data-anchor="flipped">
              <Card card={before ? null : flip.card} label="" />
              {!before && (
                <b class={`badge ${flip.fits ? "brass" : "danger"}`}>
                  {flip.fits ? t("It fits!") : t("No luck")}
                </b>
              )}
            </span>
          )}
        </Zone>
        <Zone name="burnt" cards={view.burnt} aside={[...view.aside, ...unseenAside]}>
          {ash && <Card card={ash} label="" />}
          <Icon name="flame" />
        </Zone>
      </div>
      {view.phase !== "swap" && (
        <div class="sh-signs">
          <Demand {...props} view={view} />
          <Notes view={view} />
        </div>
      )}
    </>
  );
}
