import "./form.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ApiError } from "../core/api";
import { t, tn } from "../core/language";
import type { GameInfo, Preset, Rules } from "../core/protocol";
import { OptionField } from "./OptionField";
import { changesTo, same } from "./ruleSets";

interface Props {
  game: GameInfo;
  preset: Preset;
  /** Only the options that differ from the preset. */
  rules: Rules;
  error?: ApiError;
  onChange(change: { preset?: string; rules: Rules }): void;
  /** The saved rules, which are shown after the presets. */
  saved: ComponentChildren;
  children?: ComponentChildren;
}

/** Draws the presets, then their named variations, and then every option in its group. */
export function RulesFields({ game, preset, rules, error, onChange, saved, children }: Props) {
  const everyOption = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (error?.field && everyOption.current) everyOption.current.open = true;
  }, [error]);
  const values = { ...preset.rules, ...rules };
  const changes = Object.keys(rules).length;

  const set = (changed: Rules) => onChange({ rules: changesTo(preset, { ...rules, ...changed }) });
  const unset = (keys: string[]) => set(Object.fromEntries(keys.map((key) => [key, preset.rules[key]])));

  return (
    <section class="panel stack">
      <fieldset class="presets">
        <legend>
          <h2>{t("Rules")}</h2>
        </legend>
        {game.presets.map(({ key, label, blurb }) => (
          <label key={key} class="check">
            <input
              type="radio"
              name="preset"
              checked={key === preset.key}
              onChange={() => onChange({ preset: key, rules: {} })}
            />
            <span>
              {label} <span class="help">{blurb}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {saved}
      {preset.variations.length > 0 && (
        <fieldset class="variations">
          <legend class="eyebrow">{t("Variations")}</legend>
          {preset.variations.map(({ key, label, rules: varied }) => {
            const on = Object.entries(varied).every(([option, value]) => same(values[option], value));
            return (
              <label key={key} class="check">
                <input
                  type="checkbox"
                  checked={on}
                  onChange={() => (on ? unset(Object.keys(varied)) : set(varied))}
                />
                {label}
              </label>
            );
          })}
        </fieldset>
      )}
      <details key={game.key} ref={everyOption}>
        <summary>
          {t("Every option")}{" "}
          {changes > 0 && (
            <span class="badge brass">{tn("{count} house rule", "{count} house rules", changes)}</span>
          )}
        </summary>
        <div class="stack">
          {[...new Set(game.options.map(({ group }) => group))].map((heading) => (
            <fieldset key={heading} class="grid options option-group">
              <legend class="eyebrow">{heading}</legend>
              {game.options
                .filter(({ group }) => group === heading)
                .map((option) => (
                  <OptionField
                    key={option.key}
                    option={option}
                    value={values[option.key]}
                    error={error?.field === option.key ? error.message : undefined}
                    onChange={(value) => set({ [option.key]: value })}
                  />
                ))}
            </fieldset>
          ))}
          <button
            type="button"
            class="button"
            aria-disabled={!changes}
            onClick={() => onChange({ rules: {} })}
          >
            {t("Back to plain {preset}", { preset: preset.label })}
          </button>
        </div>
      </details>
      {children}
    </section>
  );
}
