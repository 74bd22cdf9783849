// Questions to MDN's compatibility data.

import data from "@mdn/browser-compat-data/forLegacyNode";
import { OLDEST } from "./browsers.mjs";

export { data };

const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

/** The supported browsers that lack a feature. `prefixed` says whether its `-webkit-` form is given too. */
export function lacking(feature, prefixed = false) {
  const counts = (entry, oldest) =>
    version(entry.version_added) <= oldest &&
    !(version(entry.version_removed) <= oldest) &&
    !entry.flags &&
    !entry.alternative_name &&
    (!entry.prefix || prefixed);
  const support = feature?.__compat?.support ?? {};
  return Object.entries(OLDEST)
    .filter(
      ([name, oldest]) => support[name] && ![support[name]].flat().some((entry) => counts(entry, oldest)),
    )
    .map((browser) => browser.join(" "));
}

export const parts = (feature) => Object.entries(feature ?? {}).filter(([name]) => name !== "__compat");
