import { useEffect } from "preact/hooks";
import type { Feature } from "../core/extension";
import { Bell } from "./Bell";
import { Inbox } from "./Inbox";
import "./inbox.css";

/** So that the link in a mail needs no second tap. */
function SendAtOnce({ form }: { form: string }) {
  useEffect(() => document.forms.namedItem(form)?.submit(), []);
  return null;
}

export default { islands: { bell: Bell, inbox: Inbox, sendAtOnce: SendAtOnce } } satisfies Feature;
