/** The inside of an `<svg>`, by the picture's name. */
export const pictures: Record<string, string>;
