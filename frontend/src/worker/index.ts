// The service worker. Only if the site is out of reach does it show a copy: an open score pad, or the offline page.

import { renewPush } from "../install/renewal";

declare const self: ServiceWorkerGlobalScope;

const CACHE = "offline";
const OFFLINE = "/offline/";
const A_DAY = 86_400_000;

/** Returns whether a proxy says that the site is down. The site's own answers all have a security policy. */
const isProxysError = ({ status, headers }: Response) =>
  [502, 503, 504].includes(status) && !headers.has("Content-Security-Policy");

self.addEventListener("install", (event) => {
  const keep = caches.open(CACHE).then((cache) => cache.add(OFFLINE));
  event.waitUntil(keep.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  // With preloading, a page's request does not wait for this worker to start.
  event.waitUntil(Promise.all([self.registration.navigationPreload?.enable(), self.clients.claim()]));
});

/** Returns the copy of today's open score pad. An installed app starts at the home page, and is led there. */
async function openPad({ url }: Request): Promise<Response | undefined> {
  const [cache, path] = [await caches.open("pad"), new URL(url).pathname];
  const copy = path === "/" ? (await cache.matchAll()).at(-1) : await cache.match(path, { ignoreVary: true });
  if (!copy || Date.now() - Date.parse(copy.headers.get("Date") ?? "") > A_DAY) return undefined;
  return path === "/" ? Response.redirect(copy.url) : copy;
}

async function pageFor({ request, preloadResponse }: FetchEvent): Promise<Response> {
  const fetched: Response | undefined = await Promise.resolve(preloadResponse)
    .then((preloaded) => preloaded ?? fetch(request))
    .catch(() => undefined);
  if (fetched && !isProxysError(fetched)) return fetched;
  return (
    (await openPad(request)) ??
    (await caches.match(OFFLINE, { ignoreVary: true })) ??
    fetched ??
    Response.error()
  );
}

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

// Every push is shown, even while a page is open: iOS ends a subscription whose pushes show nothing.
self.addEventListener("push", (event) => {
  const { title, text, url, tag } = event.data?.json() ?? {};
  const pictures = { icon: "/static/icons/192.png", badge: "/static/icons/badge.png" };
  const options = { body: text, data: url, ...(tag && { tag, renotify: true }), ...pictures };
  event.waitUntil(self.registration.showNotification(title ?? location.host, options));
});

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renewPush(self.registration.pushManager));
});

async function goTo(path: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window" });
  const there = windows.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data ?? "/inbox/"));
});
