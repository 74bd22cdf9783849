// What a game gives to the shared table, and what it gets from it: see docs/frontend.md.

import type { ComponentChildren } from "preact";
import type { Sound } from "../ui/sound";
import type { Checkable } from "./chance";
import type { GameInfo, Player, RefereeEvent, Step, Tagged } from "./protocol";

export interface TableProps<View = unknown, Seen = Tagged, Action = Tagged, Draft = unknown> {
  game: GameInfo;
  seq: number;
  view: View;
  /** What happened in this step, which may be several turns. */
  events: (Seen | RefereeEvent)[];
  /** The last few steps, oldest first, ending with this one. After a reload it holds only this one. */
  recent: Step<View, Seen>[];
  /** Whether play has just moved on to this step. False after a reload or a jump: do not animate. */
  fresh: boolean;
  /** The seat whose view this is. It is null for a spectator, and in a replay with everything revealed. */
  seat: number | null;
  toAct: number[];
  players: Player[];
  name(seat: number): string;
  /** Returns whether sentences should say "you" for that seat. */
  isYou(seat: number): boolean;
  over: boolean;
  replay: boolean;
  /** The viewer's legal actions. The list is empty unless they are to act, and always in a replay. */
  legal: Action[];
  /** What the viewer may play although they are not to act. Make no sound about it, since it is a secret. */
  outOfTurn?: Action[];
  /** Sends an action. Further calls are ignored until the server has answered. */
  act(action: Action): void;
  /** The action that is on its way. Mark its pieces and its button with `data-sent`, and guess no outcome. */
  sent?: Action;
  /** While the viewer waits at a live table: the action that they have chosen for their turn, and its setter. */
  premove?: { chosen?: Action; choose(action?: Action): void };
  /** A choice in the making, shared by the game's components. Undefined at each new decision. */
  draft: Draft | undefined;
  setDraft(change: (draft: Draft | undefined) => Draft | undefined): void;
  /** True on a phone that is passed round. A secret that can be covered should show only while it is held. */
  shared?: boolean;
  /** True in a puzzle, where the viewer has not seen their own secrets yet and need not hide them. */
  exercise?: boolean;
  /** In an analysis: what that seat should have done here. Mark its pieces with `data-better`. */
  better?: { seat: number; action: Action };
  /** Says why a tap did nothing, in the way that the server's refusals are shown. */
  refuse(reason: string): void;
}

export type Size = readonly [width: number, height: number];

/** The ways in which a part can be laid out, each with the least room that it takes. The best comes last. */
export type Shapes = Record<string, Size>;

export interface Needs {
  seat: Shapes;
  centre: Shapes;
  mine: Shapes;
}

export interface GameModule<View = unknown, Seen = Tagged, Action = Tagged, Draft = unknown> {
  /** Draws the middle of the felt. */
  Centre(props: TableProps<View, Seen, Action, Draft>): ComponentChildren;
  /** Draws the viewer's own pieces and buttons. A spectator has none. */
  Mine(props: TableProps<View, Seen, Action, Draft> & { seat: number }): ComponentChildren;
  /** Draws what lies in front of another seat. */
  Seat(props: TableProps<View, Seen, Action, Draft> & { of: number }): ComponentChildren;
  /**
   * Returns the room that those three need. It must not change from turn to turn, or the table would jump.
   */
  needs?(props: TableProps<View, Seen, Action, Draft>): Needs;
  /** Says in a short sentence what the viewer can do now. It is called only when they can act. */
  hint(props: TableProps<View, Seen, Action, Draft>): string;
  /**
   * Returns, by key, the tips for a first match: the goal, and then each tip that matters at this moment.
   * Each tip is shown once, in this order, and must be true under any rules.
   */
  tips?(
    props: Pick<TableProps<View, Seen, Action, Draft>, "view" | "legal" | "seat">,
  ): Record<string, string | false>;
  /** With this, a player may choose an action while they wait. */
  premove?: {
    /** Returns whether these rules allow it. A move that comes at once leaves no time to play out of turn. */
    isOffered(view: View): boolean;
    /** Says how to choose one, if that can be done now. */
    hint(props: TableProps<View, Seen, Action, Draft>): string | undefined;
    /** Returns whether the chosen action is one of the choices that `legal` now lists. */
    isAmong(legal: Action[], chosen: Action): boolean;
  };
  /** Says in words what lies in the middle and what the viewer holds, for the keys that read them out. */
  inWords?: {
    centre(props: TableProps<View, Seen, Action, Draft>): string;
    mine(props: TableProps<View, Seen, Action, Draft> & { seat: number }): string;
  };
  /** The game's own keys, each with what it does. The table uses P, H, S, C and the question mark. */
  keys?: [key: string, action: string][];
  /** True if every seat sees the same. A shared phone then needs no curtain between two players. */
  nothingHidden?: boolean;
  /** True if `Mine` has all that a player touches, so a phone beside a TV can leave `Centre` out. */
  playedFromHand?: boolean;
  /** Returns a word or two for a seat that has left play, such as "Out". */
  out?(view: View, seat: number): string | null;
  /** Returns a seat's final figure for the result screen, such as "10,250". */
  score?(view: View, seat: number): string;
  /**
   * Returns the milliseconds that this step needs on screen before the next step or the result replaces it.
   */
  linger?(step: Step<View, Seen>): number;
  sound?(event: Seen | RefereeEvent): Sound | null | undefined;
  /** The replay's chart: a value for each seat, from any viewer's view. */
  chart: { label: string; values(view: View): number[] };
  /** Without this, the browser checks only the seed and the seats. */
  chance?: Checkable<View, Seen>;
}

type OfType<Event, Type> = Extract<Event, { type: Type }>;

/** Returns the newest event of a type in these steps. Use it for a result that must outlast its own step. */
export function latest<Seen extends Tagged, Type extends Seen["type"]>(
  steps: Step<unknown, Seen>[],
  type: Type,
): { event: OfType<Seen, Type>; seq: number } | undefined {
  for (const { events, seq } of steps.toReversed()) {
    const event = events.findLast((seen) => seen.type === type);
    if (event) return { event: event as OfType<Seen, Type>, seq };
  }
  return undefined;
}

/** Returns where the wanted pieces lie among all of them. Equal pieces get different positions. */
export function positionsIn<Piece>(all: Piece[], wanted: Piece[]): number[] {
  const found: number[] = [];
  for (const piece of wanted)
    found.push(all.findIndex((other, at) => other === piece && !found.includes(at)));
  return found;
}
