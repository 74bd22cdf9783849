// The buttons and small forms of a club's page. Each makes one request, and then loads a page.

import { api, type Method } from "../core/api";
import { goTo } from "../core/idempotency";
import { TaskButton } from "../ui/TaskButton";
import { NameForm, type NameProps } from "./NameForm";
import { JoinForm } from "./OwnPlace";

interface Request {
  path: string;
  method?: Method;
  /** The page to load afterwards. By default it is the page of the club or the night in the answer. */
  next?: string;
}

async function request({ path, method = "POST", next }: Request, body: object): Promise<void> {
  const answer = await api<{ id: string; type?: "night" } | null>(path, method, body);
  goTo(next ?? `/${answer?.type === "night" ? "n" : "c"}/${answer?.id}/`);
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

export const NameCommand = (props: NameProps & Request) => (
  <NameForm {...props} task={(name) => request(props, { name })} />
);
