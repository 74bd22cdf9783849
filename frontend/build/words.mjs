// Each bundle's sentences in each language, from what tooling/catalogues.py has compiled.

import { existsSync, readFileSync } from "node:fs";

const compiled = new URL("../../config/locale/compiled/browsers.json", import.meta.url);
const languages = existsSync(compiled) ? JSON.parse(readFileSync(compiled, "utf8")) : {};

/** For each language, a script that adds these source files' sentences to those that the page has. */
export const wordsOf = (sources) =>
  Object.entries(languages).map(([code, { plural, by_file }]) => {
    const messages = JSON.stringify(Object.assign({}, ...sources.map((file) => by_file[file])));
    // gettext's plural rule is an expression that JavaScript reads too.
    const words = `{plural:n=>Number(${plural}),messages:{...self.taproomWords?.messages,...${messages}}}`;
    return [code, `self.taproomWords=${words};\n`];
  });
