// The buttons and small forms of a club's page. Each makes one request, and then loads a page.

import { api, type Method } from "../core/api";
import { goTo } from "../core/idempotency";
import { NicknameField, useNicknameForm } from "../ui/NicknameField";
import { TaskButton } from "../ui/TaskButton";
import { MAX_NAME } from "./NewNight";
import { JoinForm } from "./OwnPlace";

interface Request {
  path: string;
  method?: Method;
  /** The page to load afterwards. By default it is the page of the club in the answer. */
  next?: string;
}

async function request({ path, method = "POST", next }: Request, body: object): Promise<void> {
  const club = await api<{ id: string } | null>(path, method, body);
  goTo(next ?? `/c/${club?.id}/`);
}

interface CommandProps extends Request {
  label: string;
  warning?: string;
  look?: string;
}

/** Draws a button that makes one request. Any other props become the request's body. */
export function Command({ path, method, next, label, warning, look, ...body }: CommandProps) {
  return <TaskButton {...{ label, warning, look }} task={() => request({ path, method, next }, body)} />;
}

export const JoinCommand = ({ label, ...to }: Request & { label: string }) => (
  <JoinForm label={label} task={() => request(to, {})} />
);

interface NameProps {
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

export const NameCommand = (props: NameProps & Request) => (
  <NameForm {...props} task={(name) => request(props, { name })} />
);
