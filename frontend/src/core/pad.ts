// What a game's Pad.tsx gives to the shared score pad, and what it gets from it: see docs/frontend.md.

import type { ComponentChildren } from "preact";
import type { ScorecardEntry as Entry } from "./wire";

/** An entry, with all that the pad needs to show it until the server has answered. */
export interface Typed {
  entry: Entry;
  /** The entry in words. */
  text: string;
  /** This is added to the score of the entry's `seat`. */
  change?: number;
  /** The next player round the table is up. */
  endsTurn?: boolean;
}

export interface PadProps<View = unknown> {
  /** The server's view. It is out of date unless `settled` is true. */
  view: View;
  /** No entry is waiting to be sent. */
  settled: boolean;
  /** The scores and the turn include the entries that are waiting. */
  scores: number[];
  toAct: number | null;
  names: string[];
}

export interface Entering<View = unknown> extends PadProps<View> {
  offline: boolean;
  /** What the latest waiting entry adds to a score, or 0. */
  banked: number;
  enter(typed: Typed): void;
}

export interface PadModule<View = unknown> {
  /** Draws one seat's score. */
  Score(props: PadProps<View> & { seat: number }): ComponentChildren;
  /** Draws buttons beside a seat. With them, the seats are rows and not tiles. */
  SeatButtons?(props: Entering<View> & { seat: number }): ComponentChildren;
  /** Draws what everyone should know just now, under the scores. */
  Status(props: PadProps<View>): ComponentChildren;
  /** Returns the game as a position for the coach, with that seat to act. */
  position?(props: PadProps<View>, seat: number): object;
  /** Draws the controls. They are mounted afresh after each entry. */
  Controls?(props: Entering<View>): ComponentChildren;
}
