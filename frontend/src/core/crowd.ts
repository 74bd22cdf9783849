// At a large night, every phone would ask for the same things at the same moment. So they take turns.

/** The number of people at the night whose page this is, or null on any other page. */
export const crowd: { size: number | null } = { size: null };

const SMALLEST = 20;
const A_PERSON = 20;

/** Returns the milliseconds for which to put off a request that is not urgent. */
export const crowdDelay = ({ size } = crowd) =>
  size && size >= SMALLEST ? size * A_PERSON * (1 + Math.random()) : 0;
