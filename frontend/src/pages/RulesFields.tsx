import "./form.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ApiError } from "../core/api";
import { t, tn } from "../core/language";
import type { GameInfo, Option, Preset, Rules } from "../core/protocol";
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

/** Returns whether every word of the search is somewhere in what the form says about the option. */
function isFound(option: Option, search: string): boolean {
  const choices = "choices" in option ? option.choices.map(({ label }) => label) : [];
  const text = [option.key, option.group, option.label, option.help, option.keywords, ...choices]
    .join(" ")
    .toLowerCase();
  return (search.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).every((word) => text.includes(word));
}

/** Draws the presets, then their named variations, and then a search and every option in its group. */
export function RulesFields({ game, preset, rules, error, onChange, saved, children }: Props) {
  const everyOption = useRef<HTMLDetailsElement>(null);
  const [search, setSearch] = useState("");
  useEffect(() => setSearch(""), [game.key]);
  useEffect(() => {
    if ((error?.field || search) && everyOption.current) everyOption.current.open = true;
  }, [error, search]);
  const found = game.options.filter((option) => isFound(option, search) || option.key === error?.field);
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
      <input
        type="search"
        aria-label={t("Search the options")}
        placeholder={t("Search the options")}
        value={search}
        onInput={({ currentTarget: field }) => setSearch(field.value)}
        // Enter would send the form, and open the table.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <details key={game.key} ref={everyOption}>
        <summary>
          {search ? tn("{count} option found", "{count} options found", found.length) : t("Every option")}{" "}
          {changes > 0 && (
            <span class="badge brass">{tn("{count} house rule", "{count} house rules", changes)}</span>
          )}
        </summary>
        <div class="stack">
          {[...new Set(found.map(({ group }) => group))].map((heading) => (
            <fieldset key={heading} class="grid options option-group">
              <legend class="eyebrow">{heading}</legend>
              {found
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
