// Sets up a position of Shithead for the coach.

import "./editor.css";
import { useState } from "preact/hooks";
import { Count, NumberField, nameOfSeat, Seats } from "../../coach/fields";
import type { EditorModule, EditorProps } from "../../core/editor";
import { t } from "../../core/language";
import type { ShitheadHolding as Holding, ShitheadPosition as Position } from "../../core/wire";
import { Checkbox } from "../../ui/Choices";
import { Card, cardName } from "../../ui/pieces";
import type { View } from "./types";

type Rules = View["rules"];
type Props = EditorProps<Position, Rules>;

const ATTACKING = { none: "", kings: "K", queens_and_kings: "QK" };
const MOST = 99;

const newPlayer = ({ table_cards }: Rules): Holding => ({ blind: table_cards });

/** Returns a card for each key: one of each rank, or two where the colour matters. Its suit is the least used. */
function keysFor({ rules, position: { players, pile = [], burnt = [] } }: Props): string[] {
  const used = [
    ...pile,
    ...burnt,
    ...players.flatMap(({ hand = [], face_up = [] }) => [...hand, ...face_up]),
  ];
  const copies = (card: string) => used.filter((each) => each === card).length;
  const groups = [..."23456789TJQKA"].flatMap((rank) =>
    (ATTACKING[rules.attack].includes(rank) ? ["SC", "HD"] : ["SHCD"]).map((suits) =>
      [...suits].map((suit) => rank + suit),
    ),
  );
  if (rules.joker !== "none") groups.push(["XB", "XR"]);
  return groups.flatMap((cards) => cards.toSorted((one, other) => copies(one) - copies(other)).slice(0, 1));
}

interface ZoneProps {
  label: string;
  cards: string[] | undefined;
  /** The cards that can be added, while this zone is the open one. */
  keys?: string[];
  onOpen(): void;
  onChange(cards: string[]): void;
}

function Zone({ label, cards = [], keys, onOpen, onChange }: ZoneProps) {
  return (
    <fieldset class="sh-editor-zone">
      <legend>{label}</legend>
      <div class="editor-tray felt">
        {cards.map((card, at) => (
          <button
            key={at}
            type="button"
            class="piece"
            aria-label={t("Take away the {card}", { card: cardName(card) })}
            onClick={() => onChange(cards.toSpliced(at, 1))}
          >
            <Card card={card} mini label="" />
          </button>
        ))}
        <button type="button" class="button quiet" aria-expanded={!!keys} onClick={onOpen}>
          {keys ? t("Done") : t("Add cards")}
        </button>
      </div>
      {keys && (
        <div class="editor-keys">
          {keys.map((card, at) => (
            <button
              key={at}
              type="button"
              class="piece"
              aria-label={t("Add the {card}", { card: cardName(card) })}
              onClick={() => onChange([...cards, card])}
            >
              <Card card={card} mini label="" />
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}

function Editor(props: Props) {
  const { game, rules, position, change } = props;
  const { players } = position;
  const [open, setOpen] = useState<string | undefined>(players[0]?.hand ? undefined : "hand0");
  const zone = (
    key: string,
    label: string,
    cards: string[] | undefined,
    onChange: (all: string[]) => void,
  ) => (
    <Zone
      {...{ label, cards, onChange }}
      keys={open === key ? keysFor(props) : undefined}
      onOpen={() => setOpen(open === key ? undefined : key)}
    />
  );
  const powers = [...Object.values(rules.powers), rules.joker];
  const hasThreats = rules.attack !== "none" || powers.includes("miss") || powers.includes("dump");
  const opensLowest = ["lowest", "lowest_holder"].includes(rules.opening) && !position.pile?.length;

  function holding(player: Holding, seat: number) {
    const set = (fields: Holding) => change({ players: players.with(seat, { ...player, ...fields }) });
    const of = nameOfSeat(seat);
    const count = (field: "hidden" | "blind" | "owed", label: string, most: number) => (
      <Count {...{ label, of, most }} value={player[field]} onChange={(value) => set({ [field]: value })} />
    );
    return (
      <section key={seat} class="stack sh-editor-seat" aria-label={of}>
        <h2>{of}</h2>
        {zone(`hand${seat}`, seat ? t("Known to be in their hand") : t("Your hand"), player.hand, (hand) =>
          set({ hand }),
        )}
        {seat > 0 && count("hidden", t("Other cards in their hand"), MOST)}
        {zone(`up${seat}`, t("Face up"), player.face_up, (cards) => set({ face_up: cards }))}
        {count("blind", t("Blind cards"), rules.table_cards)}
        {seat > 0 && (powers.includes("miss") || !!player.owed) && count("owed", t("Turns to sit out"), MOST)}
      </section>
    );
  }

  return (
    <>
      {players.map((player, seat) => !player.left && holding(player, seat))}
      <section class="stack sh-editor-seat" aria-label={t("The middle")}>
        <h2>{t("The middle")}</h2>
        {zone("pile", t("The pile, from the bottom up"), position.pile, (pile) => change({ pile }))}
        <div class="editor-pair">
          <NumberField
            label={t("Cards in the stock")}
            value={position.stock}
            onChange={(stock) => change({ stock })}
          />
          {(hasThreats || !!position.threat) && (
            <NumberField
              label={t("Size of a threat against you")}
              value={position.threat}
              onChange={(threat) => change({ threat })}
            />
          )}
        </div>
        <details>
          <summary>{t("Burnt cards that you remember")}</summary>
          {zone("burnt", t("Burnt"), position.burnt, (burnt) => change({ burnt }))}
        </details>
        {(rules.swap || position.swap) && (
          <Checkbox
            label={t("Before the swap")}
            help={t("Everyone is still choosing their face-up cards.")}
            checked={!!position.swap}
            onChange={(swap) => change({ swap })}
          />
        )}
        {(opensLowest || position.lead_lowest) && (
          <Checkbox
            label={t("The first play of the match")}
            help={t("The first play must be of your lowest ordinary rank.")}
            checked={!!position.lead_lowest}
            onChange={(first) => change({ lead_lowest: first })}
          />
        )}
      </section>
      <Seats
        game={game}
        bySeat={players}
        added={newPlayer(rules)}
        onChange={(all) => change({ players: all, laid_by: undefined })}
      />
    </>
  );
}

export default {
  blank: (rules) => ({ players: [newPlayer(rules), newPlayer(rules)] }),
  Editor,
} satisfies EditorModule<Position, Rules>;
