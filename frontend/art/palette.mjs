export const IVORY = "#fffcf3";
export const EDGE = "#cdbf9f";
export const BLACK = "#1b1715";
export const RED = "#d92d20";
export const BRASS = "#eab54e";
export const OXBLOOD = "#7c1f24";
export const SKIN = "#fbe3c0";
