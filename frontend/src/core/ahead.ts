// A page that leads to a table fetches the table's files into the browser's cache, before they are needed.

/** By bundle, from `{% bundle ahead=True %}`. */
const files: Record<string, string[]> = JSON.parse(document.getElementById("ahead")?.textContent ?? "{}");

function fetchOnce(bundle: string): void {
  // If one fails, the table's page asks for it again.
  for (const file of files[bundle]?.splice(0) ?? [])
    fetch(file)
      .then((answer) => answer.blob())
      .catch(() => {});
}

export function fetchTableAhead(game?: string): void {
  fetchOnce("match");
  if (game) fetchOnce(`game-${game}`);
}
