// At a large night, every phone would ask for the same things at the same moment. So they take turns.

export const crowd = {
  /** The number of people at the night whose page this is, or null on any other page. */
  size: null as number | null,
  /** Many phones were opening the page when it was drawn, so more are coming than `size` yet says. */
  rush: false,
  /** The viewer is in the ranked queue, where they have only seconds to answer a pairing. */
  urgent: false,
};

const SMALLEST_CROWD = 20;
const A_FULL_ROOM = 200;
// These times are in milliseconds.
const FOR_EACH_PERSON = 20;
const RUSH_LASTS = 20000;

/** Returns the milliseconds for which to put off a request that can wait. */
export function crowdDelay(): number {
  const size = Math.max(crowd.size ?? 0, crowd.rush && performance.now() < RUSH_LASTS ? A_FULL_ROOM : 0);
  return crowd.urgent || size < SMALLEST_CROWD ? 0 : size * FOR_EACH_PERSON * (1 + Math.random());
}
