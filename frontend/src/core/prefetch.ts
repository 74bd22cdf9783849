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

export function prefetchTable(game?: string): void {
  fetchOnce("match");
  if (game) fetchOnce(`game-${game}`);
}
