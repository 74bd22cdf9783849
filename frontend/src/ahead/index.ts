// Starts fetching a table's files while the page's own scripts are still arriving, so the link is never idle.
// It imports nothing, as it must be small and run first. `core/prefetch.ts` uses the function that it leaves.

const fetches = new Map<string, Promise<unknown>>();

/** Fetches a file into the browser's cache, once. If that fails, it is asked for again when it is needed. */
function prefetch(file: string) {
  const fetching =
    fetches.get(file) ??
    fetch(file)
      .then((answer) => answer.blob())
      .catch(() => {});
  fetches.set(file, fetching);
  return fetching;
}

Object.assign(self, { taproomPrefetch: prefetch });

const { match = [] } = JSON.parse(document.getElementById("ahead")?.textContent ?? "{}");
for (const file of match) prefetch(file);
