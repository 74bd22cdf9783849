// A page that leads to a table fetches the table's files into the browser's cache, before they are needed.

/** The files of each bundle, as `{% bundle ahead=True %}` lists them. */
const files: Record<string, string[]> = JSON.parse(document.getElementById("ahead")?.textContent ?? "{}");

function fetchOnce(bundle: string): void {
  // If a fetch fails, the table's page asks for that file again.
  for (const file of files[bundle]?.splice(0) ?? [])
    fetch(file)
      .then((answer) => answer.blob())
      .catch(() => {});
}

function addTag(tag: HTMLLinkElement | HTMLScriptElement): Promise<unknown> {
  return new Promise((resolve, reject) =>
    document.head.append(Object.assign(tag, { onload: resolve, onerror: reject })),
  );
}

/** Adds a bundle to a page that came without it. Its sentences must be there before its script runs. */
export async function loadBundle(name: string): Promise<void> {
  const wanted = files[name] ?? [];
  const isWords = (file: string) => file.includes(`/${name}.`);
  const scripts = wanted.filter((file) => file.endsWith(".js"));
  const create = document.createElement.bind(document);
  await Promise.all([
    ...wanted
      .filter((file) => file.endsWith(".css"))
      .map((href) => addTag(Object.assign(create("link"), { rel: "stylesheet", href }))),
    ...scripts.filter(isWords).map((src) => addTag(Object.assign(create("script"), { src }))),
  ]);
  await import(scripts.findLast((file) => !isWords(file)) ?? "");
}

export function prefetchTable(game?: string): void {
  fetchOnce("match");
  if (game) fetchOnce(`game-${game}`);
}

export function prefetchFriendsTable(withPad = false): void {
  fetchOnce("friends");
  if (withPad) fetchOnce("pad");
}
