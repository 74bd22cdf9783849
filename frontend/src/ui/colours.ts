/** There are eight colours, and a friends' table may have more chairs than that. */
export const colourOfChair = (chair: number) => `var(--seat-${chair % 8})`;
