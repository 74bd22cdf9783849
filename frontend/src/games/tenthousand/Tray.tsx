import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { latest, positionsIn } from "../../core/game";
import { t } from "../../core/language";
import { number } from "../../core/words";
import { brief } from "../../table/names";
import { Icon } from "../../ui/Icon";
import { animate, tumble, useFreshStep } from "../../ui/motion";
import { Cup, Die } from "../../ui/pieces";
import { canScore, isChoosing, toggle } from "./choice";
import { loss } from "./standing";
import type { Props } from "./types";

const LANDING = 420;

/** Tilts a thrown die. The same throw always lies the same way, so that a redraw moves nothing. */
function askew(faces: number[], position: number) {
  const noise = faces.reduce((hash, face) => (hash * 31 + face * (position + 7)) % 1009, position);
  return { "--tilt": `${(noise % 29) - 14}deg`, "--nudge": `${(noise % 13) - 6}%` };
}

function Thrown({ faces, dim, better }: { faces: number[]; dim?(face: number): boolean; better?: number[] }) {
  return (
    <div class="tt-thrown" role="img" aria-label={t("Dice: {faces}", { faces: faces.join(", ") })}>
      {faces.map((face, position) => (
        <span
          key={position}
          class={`tt-spot ${dim?.(face) ? "tt-idle" : ""}`}
          style={askew(faces, position)}
          data-better={better?.includes(position) ? "" : undefined}
        >
          <Die face={face} label="" />
        </span>
      ))}
    </div>
  );
}

function Choosable(props: Props) {
  const { view, draft, sent } = props;
  const kept = sent?.type === "keep" ? positionsIn(view.roll, sent.dice) : [];
  return (
    <fieldset class="tt-thrown" aria-label={t("Your roll: choose the dice to keep")}>
      {view.roll.map((face, position) => {
        const scores = canScore(view, face);
        return (
          <button
            key={position}
            type="button"
            class={`piece tt-spot ${scores ? "" : "tt-idle"}`}
            style={askew(view.roll, position)}
            aria-label={
              scores ? t("Die showing {face}", { face }) : t("Die showing {face}, does not score", { face })
            }
            aria-pressed={draft?.includes(position) ?? false}
            aria-disabled={!scores}
            tabIndex={scores ? 0 : -1}
            data-autofocus={scores || undefined}
            data-sent={kept.includes(position) || undefined}
            onClick={() => toggle(props, position)}
          >
            <Die face={face} label="" />
            <Icon name="check" />
          </button>
        );
      })}
    </fieldset>
  );
}

function Stamp({ tone, title, children }: { tone: string; title: string; children: ComponentChildren }) {
  return (
    <p class={`tt-stamp tt-${tone}`}>
      <strong class="figure">{title}</strong> <span>{children}</span>
    </p>
  );
}

/** `player` is null for the viewer. */
function whatWasLost(points: number, player: string | null): string {
  if (player === null) return points ? t("You lost {points}", { points }) : t("You scored nothing");
  return points ? t("{player} lost {points}", { player, points }) : t("{player} scored nothing", { player });
}

/** Draws the roll to choose from. Between turns it shows how the last turn ended. */
function Contents(props: Props) {
  const { view, name, isYou, recent } = props;
  const of = (seat: number) => ({ player: brief(name(seat)) });
  if (isChoosing(props)) return <Choosable {...props} />;
  const better = props.better?.action.type === "keep" ? positionsIn(view.roll, props.better.action.dice) : [];
  if (view.selections.length)
    return <Thrown faces={view.roll} dim={(face) => !canScore(view, face)} better={better} />;
  if (view.roll.length)
    return (
      <>
        <Thrown faces={view.roll} />
        <Stamp tone="gain" title={t("Six alike!")}>
          {t("An instant win")}
        </Stamp>
      </>
    );
  const seat = view.previous;
  if (seat === null)
    return (
      <>
        <Cup />
        {view.turn !== null && !view.left.length && (
          <p class="tt-caption">
            {isYou(view.turn) ? t("You won the start") : t("{player} won the start", of(view.turn))}
          </p>
        )}
      </>
    );
  const banked = view.last_turns[seat] ?? 0;
  const bust = banked ? null : view.last_bust;
  if (bust)
    return (
      <>
        <Thrown faces={bust.dice} dim={(face) => bust.wiped !== null && face !== 2} />
        <Stamp
          tone="loss"
          title={bust.wiped !== null ? t("Wiped out!") : bust.penalty ? t("Third bust!") : t("Bust!")}
        >
          {whatWasLost(loss(bust), isYou(seat) ? null : of(seat).player)}
        </Stamp>
      </>
    );
  const kept = latest(recent, "kept")?.event.dice;
  return (
    <>
      {kept && <Thrown faces={kept} />}
      <Stamp tone="gain" title={`+${number(banked)}`}>
        {isYou(seat) ? t("You banked") : t("{player} banked", of(seat))}
      </Stamp>
    </>
  );
}

export function Tray(props: Props) {
  const tray = useRef<HTMLDivElement>(null);
  useFreshStep(props, () => {
    const last = props.events.findLast(({ type }) => type === "rolled" || type === "banked");
    if (!last) return;
    const thrown = last.type === "rolled";
    if (thrown)
      tray.current?.querySelectorAll(".die").forEach((die, position) => {
        tumble(die, { duration: LANDING, delay: position * 25 });
      });
    const slam = [{ scale: 1.7, opacity: 0, offset: 0 }];
    animate(tray.current?.querySelector(".tt-stamp"), slam, { duration: 200, delay: thrown ? LANDING : 0 });
  });
  return (
    <div ref={tray} class="tt-tray" data-anchor="tray">
      <Contents
        key={props.recent.findLast(({ events }) => events.some(({ type }) => type === "rolled"))?.seq}
        {...props}
      />
    </div>
  );
}
