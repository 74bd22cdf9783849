import { useState } from "preact/hooks";
import { api } from "../core/api";
import { rich, t, tn } from "../core/language";
import { me } from "../core/me";
import { useRefetch } from "../core/refetch";
import type { PushSubscriptions } from "../core/wire";
import { useTask } from "../ui/useTask";
import { activeWorker } from "./worker";

const ROUTE = "push/subscriptions/";

interface State extends PushSubscriptions {
  manager?: PushManager;
  own?: PushSubscription | null;
}

async function look(): Promise<State> {
  const [site, worker] = await Promise.all([api<PushSubscriptions>(ROUTE), activeWorker()]);
  const manager = worker?.pushManager;
  return { ...site, manager, own: await manager?.getSubscription().catch(() => null) };
}

async function turnOn({ key, manager, own }: State): Promise<void> {
  // This must come first, since Safari asks for permission only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return;
  await own?.unsubscribe(); // it may be another account's, or made with another site's key
  const made = await manager?.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => {
    throw new Error(t("This browser could not reach its push service, or has it switched off."));
  });
  await api(ROUTE, "POST", made?.toJSON());
}

const stop = (subscriptions: State["results"]) =>
  Promise.all(subscriptions.map(({ id }) => api(`${ROUTE}${id}/`, "DELETE")));

function Obstacle({ manager }: State) {
  if (!isSecureContext) {
    return t(
      "Push cannot work here, because this site is served over plain HTTP. Browsers allow it only over HTTPS.",
    );
  }
  if (manager)
    return t("Notifications are blocked for this site. Allow them in your browser’s settings first.");
  // Only Safari on an iPhone or an iPad has this property.
  if (!("standalone" in navigator) || navigator.standalone) return t("This browser cannot take pushes.");
  return (
    <>
      {t(
        "An iPhone or iPad takes pushes only for a site on its home screen. Tap Share, then “Add to Home Screen”, and open it from there.",
      )}{" "}
      {me()?.guest &&
        rich(t("The app will not know you, so <a>take a link along</a>."), {}, "/settings/#move")}
    </>
  );
}

export function Push() {
  const [state, setState] = useState<State>();
  const [problem, setProblem] = useState<string>();
  const [busy, run] = useTask();
  const update = () =>
    look().then(setState, (error: Error) => {
      setProblem(error.message);
      throw error;
    });
  useRefetch(update, { on: [] });
  const change = (task: () => Promise<unknown>) => () => run(() => task().finally(update));

  const here = state?.results.filter(({ endpoint }) => endpoint === state.own?.endpoint) ?? [];
  const elsewhere = state?.results.filter((each) => !here.includes(each)) ?? [];
  const possible = state?.manager && window.Notification && Notification.permission !== "denied";
  const turnOff = () => stop(here).then(() => state?.own?.unsubscribe());
  return (
    <section class="panel stack">
      <h2>{t("Push")}</h2>
      {!state && <p class="muted">{problem ?? t("Asking this browser…")}</p>}
      {state && !possible && (
        <p class="notice">
          <Obstacle {...state} />
        </p>
      )}
      {possible && (
        <div class="row spread">
          <p role="status">
            {here.length ? t("Push is on in this browser.") : t("Push is off in this browser.")}
          </p>
          <button
            type="button"
            class={`button ${here.length ? "" : "primary"}`}
            aria-disabled={busy}
            onClick={change(here.length ? turnOff : () => turnOn(state))}
          >
            {here.length ? t("Turn push off") : t("Turn push on")}
          </button>
        </div>
      )}
      {elsewhere.length > 0 && (
        <div class="row spread">
          <p>
            {tn(
              "It is on in {count} other browser.",
              "It is on in {count} other browsers.",
              elsewhere.length,
            )}
          </p>
          <button type="button" class="button" aria-disabled={busy} onClick={change(() => stop(elsewhere))}>
            {t("Turn it off there")}
          </button>
        </div>
      )}
    </section>
  );
}
