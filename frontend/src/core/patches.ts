// Turns the socket's patches back into whole frames and nights: see docs/api.md.

import type { Tagged } from "./protocol";

interface Patch {
  type: "patch";
  of: string;
  set: Record<string, unknown>;
}

type Data = Record<string, unknown>;

/** The latest whole message of each type that can be patched. */
const latest: Record<string, Tagged | undefined> = {};

/** Returns a copy, since the next patch changes the original. */
export const latestOf = <Message extends Tagged>(type: "frame" | "night") =>
  structuredClone(latest[type]) as Message | undefined;

/** Returns the message that a patch stands for. Any other message is returned as it is. */
export function expand(message: Tagged): Tagged {
  const type = message.type === "patch" ? (message as Patch).of : message.type;
  if (type !== "frame" && type !== "night") return message;
  if (message.type === type) latest[type] = message;
  else
    for (const [path, value] of Object.entries((message as Patch).set)) {
      const keys = path.split(".");
      const last = keys.pop() as string;
      keys.reduce((part, key) => part[key] as Data, latest[type] as unknown as Data)[last] = value;
    }
  return latestOf(type) as Tagged;
}
