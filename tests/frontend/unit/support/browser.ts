// The little of a browser that the modules under test need. run.mjs loads this before each test file.

const FACTS: Record<string, unknown> = {
  "page-facts": { calls: { now: "2030-01-01T20:00:00Z", me: null, results: [] } },
  "site-facts": { play_now: {} },
};

const events = new EventTarget();

Object.assign(globalThis, {
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  location: { origin: "https://pub.example", assign() {} },
  document: Object.assign(new EventTarget(), {
    hidden: false,
    documentElement: { lang: "en", dataset: {} },
    getElementById: (id: string) => ({ textContent: JSON.stringify(FACTS[id] ?? null) }),
  }),
});
