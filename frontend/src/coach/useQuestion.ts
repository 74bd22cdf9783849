// The rules and the position that the page is about. They live in the address, so that they can be shared.

import { useEffect, useState } from "preact/hooks";
import { fragmentOf, type Question } from "../core/editor";
import type { GameInfo, RuleSet, Rules } from "../core/protocol";
import { changesTo, houseRules, ownRules, tidied } from "../pages/ruleSets";
import { useHash } from "../ui/useHash";

export interface Asked extends RuleSet {
  position?: object;
  /** The address had something that is not a question, such as half of one. */
  broken?: boolean;
}

function nearestPreset({ presets }: GameInfo, rules: Rules) {
  const distances = presets.map((preset) => Object.keys(changesTo(preset, rules)).length);
  return presets[distances.indexOf(Math.min(...distances))]?.key;
}

function read(game: GameInfo, text: string): Asked {
  const usual = ownRules(game) ?? houseRules(game);
  try {
    if (!text) return usual;
    const { preset, rules, position }: Question = JSON.parse(decodeURIComponent(text));
    return {
      ...tidied(game, { preset: preset ?? nearestPreset(game, rules as Rules), rules: rules as Rules }),
      position,
    };
  } catch {
    return { ...usual, broken: true };
  }
}

export function useQuestion(game: GameInfo) {
  const hash = useHash();
  const [asked, setAsked] = useState(() => read(game, hash.text));
  useEffect(() => setAsked(read(game, hash.text)), [hash]);
  function change(changes: Partial<Asked>) {
    const next = { ...asked, broken: false, ...changes };
    setAsked(next);
    history.replaceState(null, "", fragmentOf(next));
  }
  return { asked, change };
}
