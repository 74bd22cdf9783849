// A page that leads to a table fetches the table's files into the browser's cache, before they are needed.

/** The files of each bundle, as `{% bundle ahead=True %}` lists them. */
const files: Record<string, string[]> = JSON.parse(document.getElementById("ahead")?.textContent ?? "{}");

/** The tags that have been added, by their file. */
const tags = new Map<string, Promise<unknown>>();

/** A page that leads to a table gets this function from `ahead/index.ts`. */
const { taproomPrefetch } = self as { taproomPrefetch?(file: string): Promise<unknown> };

const fetchOnce = (bundle: string) =>
  Promise.all((files[bundle] ?? []).map((file) => taproomPrefetch?.(file)));

function addTag(file: string): Promise<unknown> | undefined {
  const tag = file.endsWith(".css")
    ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: file })
    : Object.assign(document.createElement("script"), { src: file });
  if (!tags.has(file))
    tags.set(
      file,
      new Promise((onload, onerror) => document.head.append(Object.assign(tag, { onload, onerror }))),
    );
  return tags.get(file)?.catch((error) => {
    tags.delete(file); // so that it can be tried again
    throw error;
  });
}

/** Adds bundles to a page that came without them. Their sentences must be there before their scripts run. */
export async function loadBundle(...names: string[]): Promise<void> {
  await Promise.all(names.map(fetchOnce));
  const wanted = names.flatMap((name) => files[name] ?? []);
  const isWords = (file: string) => names.some((name) => file.includes(`/${name}.`));
  const isModule = (file: string) => file.endsWith(".js") && !isWords(file);
  await Promise.all(wanted.map((file) => isModule(file) || addTag(file)));
  await Promise.all(wanted.filter(isModule).map((file) => import(file)));
}

/** The files that all tables share are on their way already. */
export const prefetchGame = (game: string) => void fetchOnce(`game-${game}`);

export function prefetchFriendsTable(withPad = false): void {
  fetchOnce("friends");
  if (withPad) fetchOnce("pad");
}
