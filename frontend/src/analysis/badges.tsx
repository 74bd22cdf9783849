import { capitalised } from "../core/words";
import type { Grade, Method } from "./report";

const MARKS: Record<Grade, string> = { best: "✓", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };
const TONES: Partial<Record<Grade, string>> = { inaccuracy: "brass", mistake: "danger", blunder: "danger" };

export const GradeBadge = ({ grade }: { grade: Grade }) => (
  <span class={`badge ${TONES[grade] ?? "good"}`}>
    <span aria-hidden="true">{MARKS[grade]}</span>
    {capitalised(grade)}
  </span>
);

export const MethodBadge = ({ method }: { method: Method }) => (
  <span class="badge">{method.exact ? "Exact" : "Estimates"}</span>
);
