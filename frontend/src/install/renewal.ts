// Browsers drop and replace push subscriptions by themselves. Both the page and the service worker use this.

import type { PushSubscriptions } from "../core/wire";

const ROUTE = "/api/v1/push/subscriptions/";

/** If push is on in this browser, makes sure that the site has a working subscription. It may throw. */
export async function renewPush(manager: PushManager): Promise<void> {
  const answer = await fetch(ROUTE);
  if (!answer.ok) throw new Error(answer.statusText);
  const { key, results, this_browser: known }: PushSubscriptions = await answer.json();
  if (!known) return;
  let own = await manager.getSubscription();
  if (own && own.endpoint === known) {
    if (results.some(({ endpoint }) => endpoint === known)) return;
    await own.unsubscribe(); // the push service has dropped it, and the browser has not noticed
    own = null;
  }
  own ??= await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const headers = { "Content-Type": "application/json" };
  const sent = await fetch(`${ROUTE}this-browser/`, { method: "PUT", headers, body: JSON.stringify(own) });
  if (!sent.ok) throw new Error(sent.statusText);
}
