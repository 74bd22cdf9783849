import { NicknameField, useNicknameForm } from "../ui/NicknameField";

export const MAX_NAME = 60;

export interface NameProps {
  label: string;
  button: string;
  value?: string;
  /** The sender will be shown by name, so the form asks a visitor for a nickname. */
  introduces?: boolean;
}

export function NameForm({
  label,
  button,
  value,
  introduces,
  task,
}: NameProps & { task(name: string): Promise<unknown> }) {
  const { busy, submit } = useNicknameForm((form) => task(String(form.get("name"))));
  return (
    <form class={introduces ? "stack" : "renaming"} onSubmit={submit}>
      {introduces && <NicknameField />}
      <label class="field">
        {label}
        <input key={value} name="name" required maxLength={MAX_NAME} defaultValue={value} />
      </label>
      <button type="submit" class="button" aria-disabled={busy}>
        {button}
      </button>
    </form>
  );
}
