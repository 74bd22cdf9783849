// A control for any option that a game declares.

import { useId } from "preact/hooks";
import { t } from "../core/language";
import type { Choice, Option } from "../core/protocol";
import { optionsOf } from "../ui/Choices";

interface Props<Kind extends Option["kind"] = Option["kind"]> {
  option: Extract<Option, { kind: Kind }>;
  value: unknown;
  /** Why the value cannot be played. */
  error?: string;
  onChange(value: unknown): void;
}

const listed = (choices: Choice[]) => optionsOf(choices.map(({ value, label }) => [value, label]));

const Complaint = ({ error }: { error?: string }) =>
  error ? (
    <span class="errorlist" role="alert">
      {error}
    </span>
  ) : null;

function NumberInput({ option, value, error, onChange, id }: Props<"number"> & { id: string }) {
  const named = option.choices.some((choice) => choice.value === value);
  const number = (
    <input
      id={id}
      type="number"
      required
      aria-invalid={!!error}
      min={option.minimum}
      max={option.maximum}
      step={option.step}
      value={String(value)}
      onInput={({ currentTarget: field }) => onChange(field.value && Number(field.value))}
    />
  );
  if (!option.choices.length) return number;
  return (
    <>
      <select
        id={named ? id : undefined}
        aria-label={named ? undefined : t("{option}: kind", { option: option.label })}
        value={named ? String(value) : ""}
        onChange={(event) => onChange(event.currentTarget.value || option.minimum)}
      >
        {listed([...option.choices, { value: "", label: t("A number…") }])}
      </select>
      {!named && number}
    </>
  );
}

function Assignments({ option, value, error, onChange }: Props<"assignment">) {
  const assigned = value as Record<string, string>;
  function assign(key: string, choice: string) {
    const entries = option.keys.map(({ value: each }) => [each, each === key ? choice : assigned[each]]);
    onChange(Object.fromEntries(entries.filter(([, chosen]) => chosen)));
  }
  return (
    <fieldset class="assignments">
      <legend>
        {option.label}
        <span class="help">{option.help}</span>
      </legend>
      {option.keys.map(({ value: key, label }) => (
        <label key={key}>
          <span class="figure">{label}</span>
          <select value={assigned[key] ?? ""} onChange={(event) => assign(key, event.currentTarget.value)}>
            {listed([{ value: "", label: t("None") }, ...option.choices])}
          </select>
        </label>
      ))}
      <Complaint error={error} />
    </fieldset>
  );
}

export function OptionField(props: Props) {
  const { option, value, error, onChange } = props;
  const id = useId();
  const help = (
    <>
      <Complaint error={error} />
      <span class="help">{option.help}</span>
    </>
  );
  if (option.kind === "assignment") return <Assignments {...props} option={option} />;
  if (option.kind === "toggle") {
    return (
      <label class="check">
        <input type="checkbox" checked={value === true} onChange={() => onChange(!value)} />
        <span>
          {option.label} {help}
        </span>
      </label>
    );
  }
  return (
    <div class="field">
      <label for={id}>{option.label}</label>
      {option.kind === "number" ? (
        <NumberInput {...props} id={id} option={option} />
      ) : (
        <select id={id} value={String(value)} onChange={(event) => onChange(event.currentTarget.value)}>
          {listed(option.choices)}
        </select>
      )}
      {help}
    </div>
  );
}
