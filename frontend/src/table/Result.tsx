import "./result.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { AT_ONCE } from "../analysis/report";
import type { MatchProps } from "../core/extension";
import type { GameModule } from "../core/game";
import { t } from "../core/language";
import { page } from "../core/page";
import type { Frame } from "../core/protocol";
import { Slot } from "../core/Slot";
import { ordinal } from "../core/words";
import { Alarm, OutcomeIcon } from "../fairness/Outcome";
import { useCheck } from "../fairness/useCheck";
import { BackToNight } from "../nights/AtTable";
import { QueueNotice } from "../ranked/QueueWatch";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { Ending, namedLoser } from "./Ending";
import { RESTORED } from "./phrases";
import { Rematch } from "./Rematch";

const PEOPLE = ["player", "guest", "bot_account"];

/** What a friends' table puts on the result, in place of a rematch and the way home. */
export interface Evening {
  forfeit: string;
  next: ComponentChildren;
  more: ComponentChildren;
}

interface Props extends MatchProps {
  module: GameModule;
  evening?: Evening;
  onClose(): void;
}

function Places({ frame, game, module }: Props) {
  const { places, players, seat } = frame;
  const loser = namedLoser({ frame, game });
  const order = players
    .map((player, index) => ({ player, index, place: places?.[index] ?? 0 }))
    .sort((one, other) => one.place - other.place);
  const noteOn = (index: number) =>
    frame.banned.includes(index) ? t("banned") : frame.forfeits.includes(index) && t("forfeited");
  return (
    <ol class="places">
      {order.map(({ player, index, place }) => (
        <li key={index} class={index === seat ? "own" : ""}>
          <span class="figure">{ordinal(place)}</span>
          <Avatar player={loser === undefined ? player : { ...player, marked: index === loser }} />
          <b class="one-line" data-speaker={player.name}>
            {player.name}
          </b>
          {index === seat && <span class="badge">{t("you")}</span>}
          {noteOn(index) && <span class="badge danger">{noteOn(index)}</span>}
          <span class="muted small">{module.score?.(frame.view, index)}</span>
        </li>
      ))}
    </ol>
  );
}

function WaysOut({ frame }: { frame: Frame }) {
  const { seat, players } = frame;
  const league = frame.origin !== "night" && page.context?.url;
  return (
    <>
      {seat !== null && players.some(({ kind }, index) => index !== seat && PEOPLE.includes(kind)) && (
        <a class="button quiet" href={`/new/?game=${frame.game}&after=${frame.id}`}>
          {t("Challenge")}
        </a>
      )}
      <a class="button quiet" href={league || "/"}>
        {league ? t("League") : t("Home")}
      </a>
    </>
  );
}

export function Result(props: Props) {
  const { frame, game, evening, onClose } = props;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest("input, textarea")) heading.current?.focus({ preventScroll: true });
  }, []);
  const check = useCheck(frame, frame.me !== null);
  const again = frame.origin === "night" ? <BackToNight frame={frame} /> : <Rematch frame={frame} />;

  return (
    <div class="result-veil">
      <section class="result panel" aria-label={t("Result")}>
        <Ending frame={frame} game={game} forfeit={evening?.forfeit} heading={heading}>
          <button type="button" class="button quiet square" aria-label={t("See the table")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </Ending>
        <div class="stack">
          {frame.places && <Places {...props} />}
          {frame.restored && frame.places && <p class="notice small">{RESTORED}</p>}
          <Alarm check={check} />
          <QueueNotice />
          <Slot name="result" props={{ frame, game }} />
          {evening ? evening.next : again}
          <div class="row">
            <a
              class="button quiet review"
              href={`/m/${frame.id}/replay/${frame.places ? `?${AT_ONCE}` : ""}`}
            >
              {t("Review")} <OutcomeIcon check={check} />
            </a>
            {evening ? evening.more : <WaysOut frame={frame} />}
          </div>
        </div>
      </section>
    </div>
  );
}
