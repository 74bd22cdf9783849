import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  choices: [value: Value, label: string][];
  value: Value;
  onChange(value: Value): void;
  hideLabel?: boolean;
}

/** Draws a few radio buttons side by side. */
export function Choices<Value>({ label, choices, value, onChange, hideLabel }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend class={hideLabel ? "visually-hidden" : undefined}>{label}</legend>
      <div class="tabs">
        {choices.map(([choice, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Returns the options of a `<select>`. */
export const optionsOf = (choices: [value: string | number, label: string][]) =>
  choices.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

interface CheckboxProps {
  label: string;
  help: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, help, checked, onChange }: CheckboxProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      <span>
        {label} <span class="help">{help}</span>
      </span>
    </label>
  );
}
