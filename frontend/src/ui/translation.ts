// Keeps islands up to date in a page that the browser has translated.
//
// A translator replaces text nodes with nodes of its own. Preact would go on writing to the old ones, and a
// clock or a score would freeze. So each old node goes back beside its translation, with no text in it.
// When Preact next changes that element, the translation is dropped, and the translator starts on it afresh.

import { options } from "preact";

interface Translated {
  /** Preact's emptied text nodes, with the text that each had. */
  texts: Map<Text, string>;
  /** The nodes that the translator has added. */
  translation: Set<Node>;
}

const translated = new WeakMap<Node, Translated>();

function dropTranslation(element: Node): void {
  const { texts = [], translation = [] } = translated.get(element) ?? {};
  translated.delete(element);
  for (const node of translation) if (node.parentNode === element) element.removeChild(node);
  for (const [node, text] of texts) node.data = text;
}

/** Takes changes that were made outside a render, such as a translator's. */
function afterOthers(records: MutationRecord[]): void {
  const removed = new Set(records.flatMap(({ removedNodes }) => [...removedNodes]));
  // The last change comes first, so that the next sibling of each node is back in place before the node is.
  for (const { target, removedNodes, nextSibling } of records.toReversed()) {
    for (const node of removedNodes) {
      const known = translated.get(target) ?? { texts: new Map(), translation: new Set() };
      if (!(node instanceof Text) || node.parentNode || known.translation.has(node)) continue;
      translated.set(target, known);
      if (node.data) known.texts.set(node, node.data);
      node.data = "";
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
    }
  }
  for (const { target, addedNodes } of records) {
    for (const node of addedNodes) {
      const known = translated.get(target);
      const text = known?.texts.get(node as Text);
      // The reader has chosen to see the original again.
      if (text) node.nodeValue = text;
      else if (!removed.has(node)) known?.translation.add(node);
    }
  }
}

function afterPreact(records: MutationRecord[]): void {
  const rewritten = records.filter(({ type }) => type === "characterData").map(({ target }) => target);
  for (const node of rewritten) translated.get(node.parentNode ?? node)?.texts.delete(node as Text);
  for (const { type, target } of records)
    dropTranslation(type === "childList" ? target : (target.parentNode ?? target));
}

const observer = new MutationObserver((records) => {
  afterOthers(records);
  observer.takeRecords(); // drops the records of this module's own changes
});

options.debounceRendering = (render) =>
  queueMicrotask(() => {
    afterOthers(observer.takeRecords());
    observer.takeRecords();
    render();
    afterPreact(observer.takeRecords());
    observer.takeRecords();
  });

/** Call this straight after an island has been drawn or erased. */
export function surviveTranslation(island: Element): void {
  afterPreact(observer.takeRecords());
  observer.takeRecords();
  observer.observe(island, { subtree: true, childList: true, characterData: true });
}
