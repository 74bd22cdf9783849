// `node frontend/compat/check.mjs FILE...` names whatever built files and templates use that a supported browser lacks.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { usedByScript, usedByTemplate } from "./scripts.mjs";
import { usedByStyles } from "./styles.mjs";

const READERS = { ".css": usedByStyles, ".js": usedByScript, ".html": usedByTemplate };

// A property here stands for all its values.
const HARMLESS = new Set([
  // Nothing is lost where they are ignored.
  ...["autocapitalize", "autofocus", "cursor", "scrollbar-width", "text-size-adjust", "text-wrap"],
  // They are looked for before they are used.
  ...["moveBefore", "share", "canShare", "vibrate", "wakeLock", "toHex", "fromHex", "Uint8Array.fromHex"],
  ...[
    "getNotifications",
    "pushManager",
    "Notification",
    "Notification.permission",
    "Notification.requestPermission",
  ],
  // Only a browser that has it gets a push.
  "showNotification",
  // The listener's option, not the file input's attribute.
  "capture",
]);
const FOR_ONE_BROWSER = /^:?-(webkit|moz)-/;

const problems = new Set();
for (const file of process.argv.slice(2)) {
  for (const [name, browsers] of READERS[extname(file)](readFileSync(file, "utf8"))) {
    if (browsers.length && !HARMLESS.has(name.split(": ")[0]) && !FOR_ONE_BROWSER.test(name)) {
      problems.add(`${file}: ${name} is not in ${browsers.join(", ")}`);
    }
  }
}
for (const problem of problems) console.log(problem);
process.exitCode = problems.size ? 1 : 0;
