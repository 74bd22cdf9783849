// What the browser's check of a match finds.

/** A finding is `open` if this browser can neither confirm nor refute it. */
export type Outcome = "holds" | "open" | "fails";

export interface Finding {
  outcome: Outcome;
  text: string;
}

export const worstOf = (findings: Finding[]): Outcome =>
  (["fails", "open"] as const).find((worst) => findings.some(({ outcome }) => outcome === worst)) ?? "holds";
