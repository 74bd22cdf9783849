// Shows a table in place of the page, which saves loading the table's own. The address becomes the table's.

import { noteLeavingFor } from "../core/idempotency";
import { draw, erase, islandsIn } from "../core/islands";
import { page, type TableContext } from "../core/page";
import { latestOf } from "../core/patches";
import { loadBundle } from "../core/prefetch";
import type { Frame, GameInfo } from "../core/protocol";
import { goToTable } from "../core/session";
import { replaceTitle } from "../ui/title";

/** A night's page lives on behind its table, and comes back afterwards. */
interface Host {
  /** The name of the island that keeps running meanwhile. */
  island: string;
  context: TableContext;
  onReturn(): void;
}

const OWN_PATH = location.pathname;

let shown: { path: string; host?: Host; remove(): void } | undefined;

function newIsland(name: string): HTMLElement {
  const element = document.createElement("div");
  element.dataset.island = name;
  return element;
}

/** Takes the page's content away, and returns a function that puts it back. */
function setPageAside(host?: Host): () => void {
  const stopped = islandsIn(document).filter(({ dataset }) => dataset.island !== host?.island);
  const parts = [...document.querySelectorAll("body > :not(#toasts, #announcements)")];
  for (const element of stopped) erase(element);
  for (const part of parts) part.remove();
  return () => {
    document.body.prepend(...parts);
    for (const element of stopped) draw(element);
  };
}

function returnToHost(): void {
  const host = shown?.host;
  shown?.remove();
  shown = undefined;
  host?.onReturn();
  document.getElementById("main")?.focus({ preventScroll: true });
}

/** If the table's files cannot be loaded, this goes to the table's page instead. */
export async function showInPlace(
  coming: Frame | Promise<Frame>,
  game: GameInfo,
  host?: Host,
): Promise<void> {
  const loaded = await loadBundle("match", `game-${game.key}`).then(
    () => true,
    () => false,
  );
  const table = await coming;
  if (!loaded) return goToTable(table);
  shown?.remove();
  const heard = latestOf<Frame>("frame");
  const frame = heard?.id === table.id && heard.seq >= table.seq ? heard : table;
  const path = `/m/${frame.id}/`;
  // The address changes first, so that the browser remembers the page's own title and scroll position.
  history.pushState(null, "", path);
  noteLeavingFor(undefined);
  const restorePage = setPageAside(host);
  const title = replaceTitle(`${game.title} · ${page.site.name}`);
  const main = document.createElement("main");
  const [match, interruptions] = [newIsland("match"), newIsland("interruptions")];
  main.append(match, interruptions);
  document.body.prepend(main);
  scrollTo(0, 0);
  page.context = host?.context ?? null;
  draw(match, { frame, game, link: page.origin + path, hosted: !!host });
  draw(interruptions);
  shown = {
    path,
    host,
    remove() {
      for (const element of islandsIn(main)) erase(element);
      main.remove();
      page.context = null;
      replaceTitle(title);
      restorePage();
    },
  };
}

addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!shown?.host || link?.pathname !== OWN_PATH || opensElsewhere) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  returnToHost();
  if (link.hash) dispatchEvent(new Event("hashchange"));
});

addEventListener("popstate", () => {
  if (location.pathname === (shown?.path ?? OWN_PATH)) return;
  if (shown?.host && location.pathname === OWN_PATH) returnToHost();
  else location.reload();
});
