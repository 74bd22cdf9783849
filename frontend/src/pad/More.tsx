// The pad's rarer entries, its rules and its whole log.

import { useState } from "preact/hooks";
import { t } from "../core/language";
import type { Typed } from "../core/pad";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { RulesList } from "../ui/RulesList";
import { TaskButton } from "../ui/TaskButton";
import { Entries } from "./Entries";
import { Order } from "./Order";
import { seatsThatLeft } from "./sums";
import type { Pad } from "./usePad";

export type Topic = "menu" | "entries" | "rules" | "order" | "leaving";

interface Props extends Pad {
  first: Topic;
  /** The game goes on, and the viewer may make entries. */
  open: boolean;
  keepsScore: boolean;
  /** The address at which to ask the coach about this game. */
  coach: string | false;
  onClose(): void;
}

export function More({ card, lines, first, open, keepsScore, coach, onClose, ...pad }: Props) {
  const [topic, setTopic] = useState(first);
  const corrects = card.role === "organiser" && !open;
  const titles: Record<Topic, string> = {
    menu: t("This game"),
    entries: t("Every entry"),
    rules: t("This table’s rules"),
    order: corrects ? t("Correct the result") : t("Enter the result"),
    leaving: t("Somebody leaves"),
  };
  function enter(typed: Typed) {
    pad.enter(typed);
    onClose();
  }
  const row = (to: Topic, icon: IconName) => (
    <button type="button" class="button quiet" onClick={() => setTopic(to)}>
      <Icon name={icon} />
      {titles[to]}
    </button>
  );
  return (
    <Dialog title={titles[topic]} onClose={onClose}>
      {topic === "menu" && (
        <>
          <div class="menu-rows">
            {row("entries", "list")}
            {row("rules", "book")}
            {coach && (
              <a class="button quiet" href={coach}>
                <Icon name="hint" />
                {t("Ask the coach")}
              </a>
            )}
            {(open || corrects) && row("order", "trophy")}
            {open && keepsScore && row("leaving", "flag")}
          </div>
          {open && (
            <TaskButton
              label={t("Call the game off")}
              warning={t("It ends with no result, and does not count.")}
              task={async () => enter({ entry: { abandon: true }, text: t("The game was called off.") })}
            />
          )}
        </>
      )}
      {topic === "entries" &&
        (lines.length > 1 ? (
          <Entries lines={lines} label={titles.entries} />
        ) : (
          <p class="empty">{t("Nothing has been entered yet.")}</p>
        ))}
      {topic === "rules" && <RulesList sentences={card.rules} />}
      {topic === "order" && <Order names={card.names} enter={enter} />}
      {topic === "leaving" && (
        <>
          <p>{t("They come last, and the others play on.")}</p>
          <div class="pad-names">
            {card.names.map((name, seat) => (
              <button
                key={seat}
                type="button"
                class="button"
                disabled={seatsThatLeft(lines).includes(seat)}
                onClick={() =>
                  enter({ entry: { leaves: seat }, text: t("{player} left the game.", { player: name }) })
                }
              >
                <span class="one-line">{name}</span>
              </button>
            ))}
          </div>
        </>
      )}
    </Dialog>
  );
}
