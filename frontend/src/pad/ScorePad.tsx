// The score pad of one game with real cards or dice. It fills a table's page, under the top bar.

import pads from "discovered:pads";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { coachPath } from "../core/editor";
import { t, tn } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { Night, Scorecard } from "../core/wire";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { LineText } from "./Entries";
import { More, type Topic } from "./More";
import { Order } from "./Order";
import { padProps, Scores, Verdict } from "./Scores";
import { standing } from "./sums";
import { Conflict, Refusal } from "./Trouble";
import { usePad } from "./usePad";

interface Props {
  night: Night;
  first: Scorecard;
  game: GameInfo;
  /** The page's socket is down. */
  offline: boolean;
  forfeit?: string;
  /** This is shown once the game is over. */
  children: ComponentChildren;
}

export function ScorePad({ night, first, game, forfeit, children, ...page }: Props) {
  const pad = usePad(night, first, page.offline);
  const { card, outbox, lines, last, offline, enter } = pad;
  const [topic, setTopic] = useState<Topic>();
  const module = pads[card.game];
  const props = padProps(card, lines);
  const { trouble, queue } = outbox;
  const entering = { ...props, offline, enter, banked: Math.max(0, queue.entries.at(-1)?.change ?? 0) };

  const stands = standing(lines);
  const { entry: latest, waiting, seq } = stands.at(-1) ?? last;
  // Only the server can say that a score has ended the game.
  const over = card.status !== "playing" && seq === standing(lines.slice(0, card.seq + 1)).at(-1)?.seq;
  const ending = waiting && (!!latest.places || !!latest.abandon);
  const open = !!card.role && !over && !ending;
  const unscored = open && !!module && stands.slice(1).every(({ entry }) => entry.starts !== undefined);
  const asker = props.toAct ?? Math.max(0, props.scores.findIndex(Boolean));
  const coach =
    "rules" in card.view &&
    coachPath(card.game, {
      rules: card.view.rules,
      position: over ? undefined : module?.position?.(props, asker),
    });
  const chooseStarter = (seat: number) =>
    seat !== props.toAct &&
    enter({ entry: { starts: seat }, text: t("{player} starts.", { player: card.names[seat] ?? "" }) });

  return (
    <div
      class="pad"
      data-card={card.id}
      data-status={over ? card.status : "playing"}
      data-seq={last.seq}
      data-waiting={queue.entries.length}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so a keyboard must reach it */}
      <section class="baize felt" tabIndex={0} aria-label={t("The table")}>
        {over && <Verdict {...{ card, game, forfeit }} among={night.one_table} />}
        {(module || !open) && (
          <Scores
            {...{ card, lines }}
            places={over ? card.places : null}
            entering={open ? entering : undefined}
            onChoose={unscored ? chooseStarter : undefined}
          />
        )}
        {!module && open && (
          <div class="panel">
            <Order key={last.seq} names={card.names} enter={enter} />
          </div>
        )}
        {module && !over && <module.Status {...props} />}
      </section>
      <div class="pad-dock">
        {offline && (
          <p class="pad-offline" role="status">
            <Icon name="offline" />{" "}
            {queue.entries.length
              ? tn(
                  "No signal. {count} entry is kept, and sent later.",
                  "No signal. {count} entries are kept, and sent later.",
                  queue.entries.length,
                )
              : open
                ? t("No signal. You can go on: entries are sent later.")
                : t("No signal, so this may be out of date.")}
          </p>
        )}
        <div class="pad-latest">
          <button type="button" class="piece" aria-haspopup="dialog" onClick={() => setTopic("entries")}>
            <span aria-live="polite">
              {pad.refused ? (
                <b class="bad">{pad.refused}</b>
              ) : last.seq ? (
                <LineText line={last} lines={lines} />
              ) : unscored ? (
                t("Tap a name if somebody else starts.")
              ) : (
                t("Nothing has been entered yet.")
              )}
            </span>
          </button>
          {card.role && (
            <button
              type="button"
              class="button"
              disabled={stands.length < 2 || trouble?.kind === "refusal"}
              onClick={() => enter({ entry: { undo: true }, text: "" })}
            >
              {t("Undo")}
            </button>
          )}
          <IconButton icon="list" label={t("More")} onClick={() => setTopic("menu")} />
        </div>
        {trouble?.kind === "refusal" && <Refusal {...pad} reason={trouble.reason} />}
        {open && module?.Controls && <module.Controls key={last.seq} {...entering} />}
        {!card.role && !over && <p class="help">{card.read_only}</p>}
        {over && children}
      </div>
      {(trouble?.kind === "conflict" || trouble?.kind === "denied") && <Conflict {...pad} />}
      {topic && (
        <More
          {...pad}
          first={topic}
          open={open}
          keepsScore={!!module}
          coach={coach}
          onClose={() => setTopic(undefined)}
        />
      )}
    </div>
  );
}
