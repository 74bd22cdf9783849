// Which rules a new table starts from: the player's last choice, or else the host's.

import { t } from "../core/language";
import { page } from "../core/page";
import { recall } from "../core/preferences";
import type { GameInfo, Preset, RuleSet, Rules } from "../core/protocol";
import type { NamedRules } from "../core/wire";

/** Writes a value as text with its keys sorted, since a database may change their order. */
const asText = (value: unknown) =>
  JSON.stringify(value instanceof Object ? Object.entries(value).sort() : value);

export const same = (one: unknown, other: unknown) => asText(one) === asText(other);

export const presetOf = ({ presets }: GameInfo, key?: string) =>
  presets.find((preset) => preset.key === key) ?? (presets[0] as Preset);

/** Returns the options that the game offers and that differ from the preset. */
export const changesTo = (preset: Preset, rules: Rules): Rules =>
  Object.fromEntries(
    Object.entries(rules).filter(([key, value]) => key in preset.rules && !same(value, preset.rules[key])),
  );

export function tidied(game: GameInfo, { preset: key, rules = {}, name }: Partial<RuleSet>): RuleSet {
  const preset = presetOf(game, key);
  return { preset: preset.key, rules: changesTo(preset, rules), name };
}

export const sameRules = (one: RuleSet, other: RuleSet) =>
  one.preset === other.preset &&
  Object.keys({ ...one.rules, ...other.rules }).every((key) => same(one.rules[key], other.rules[key]));

export const houseRules = (game: GameInfo) => tidied(game, page.site.play_now[game.key] ?? {});

export function ownRules(game: GameInfo): RuleSet | undefined {
  const last = recall<Partial<RuleSet>>(`table.${game.key}`, {});
  return last.preset || Object.keys(last.rules ?? {}).length ? tidied(game, last) : undefined;
}

/** Someone who plays the host's rules has made no choice, so they follow the host's later changes too. */
export const asOwnChoice = (game: GameInfo, chosen: RuleSet): RuleSet =>
  sameRules(chosen, houseRules(game)) ? { preset: "", rules: {} } : chosen;

export function nameOf(game: GameInfo, { preset: key, rules, name }: RuleSet): string {
  const preset = presetOf(game, key).label;
  return name || (Object.keys(rules).length ? t("House rules, from {preset}", { preset }) : preset);
}

export interface Named extends RuleSet {
  /** Where the rules come from, unless they are the player's own. */
  source?: string;
  id?: number;
}

export interface ClubToPlayIn {
  id: string;
  name: string;
  rules: NamedRules[];
  owned: boolean;
  /** The names of its members who have no phone. */
  names: string[];
}

export const rulesOfClub = (game: GameInfo, club: ClubToPlayIn | null): Named[] =>
  (club?.rules ?? [])
    .filter((set) => set.game === game.key)
    .map((set) => ({ ...tidied(game, set), source: t("the club’s") }));
