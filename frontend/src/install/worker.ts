// The page's side of the service worker. Browsers run one only over HTTPS, or on localhost.

import { language } from "../core/language";
import { page } from "../core/page";
import { recall, remember } from "../core/preferences";
import { renewPush } from "./renewal";

const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

/** Registers the worker. A new address installs it again, which fetches the current offline page. */
export function registerWorker(): void {
  const version = new URLSearchParams({ build: page.calls.build, language, site: page.site.name });
  // Without a worker the site still works, and the settings say that push does not.
  addEventListener("load", () =>
    workers
      ?.register(`/sw.js?${version}`, { updateViaCache: "all" })
      .then(checkPush)
      .catch(() => {}),
  );
}

/** Checks the push subscription daily and when it has changed, since not every browser tells the worker. */
async function checkPush({ pushManager }: ServiceWorkerRegistration): Promise<void> {
  if (!page.calls.me || window.Notification?.permission !== "granted") return;
  const state = async () => `${new Date().toDateString()} ${(await pushManager.getSubscription())?.endpoint}`;
  if (recall("pushChecked", "") === (await state())) return;
  await renewPush(pushManager);
  remember("pushChecked", await state());
}

const PATIENCE = 10000;

/** Resolves to the worker's registration, or to undefined if there is none, as in some private windows. */
export const activeWorker = (): Promise<ServiceWorkerRegistration | undefined> =>
  Promise.race([workers?.ready, new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE))]);

/** Takes a match's pushes off the lock screen, once its table has been seen. */
export async function clearPushes(match: string): Promise<void> {
  const shown = await (await workers?.getRegistration())?.getNotifications?.({ tag: match });
  for (const notification of shown ?? []) notification.close();
}

let caching: Promise<unknown> = Promise.resolve();

/** Keeps a copy of this page for the worker to show with no signal, until the returned function is called. */
export function keepForOffline(): () => void {
  const path = location.pathname;
  // The steps take turns, so that dropping one pad's copy cannot drop the next one's.
  const queue = (step: (cache: Cache) => Promise<unknown>) => {
    caching = caching.then(() => window.caches?.open("pad").then(step)).catch(() => {});
  };
  queue((cache) => cache.add(path));
  return () => queue((cache) => cache.delete(path, { ignoreVary: true }));
}
