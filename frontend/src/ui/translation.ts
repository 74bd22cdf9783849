// A browser's translator swaps text nodes for its own, and Preact goes on writing to the old ones.
// When an element's contents change, Preact's nodes are put back, and the translator takes them up afresh.
// Other elements keep their translation.

import { options } from "preact";

/** Preact's private fields, under the names that it keeps stable for its own add-ons. */
interface Drawn {
  type: unknown;
  props: unknown;
  /** Parent, children, DOM node and component, whose `__P` is the element that it is drawn in. */
  __: Drawn | null;
  __k: (Drawn | null)[] | null;
  __e: ChildNode;
  __c: { __P: Element };
}

const hooks = options as { __c?(root: Drawn, queue: unknown): void };
const lastContents = new WeakMap<Node, unknown[]>();

const isText = (drawn: Drawn) => !drawn.type;
const isComponent = (drawn: Drawn) => typeof drawn.type === "function";

/** The elements and texts directly inside, whichever components drew them. */
const childrenOf = (drawn: Drawn): Drawn[] =>
  (drawn.__k ?? []).flatMap((child) => (child && isComponent(child) ? childrenOf(child) : (child ?? [])));

function putBack(element: Node, children: Drawn[]): void {
  const ours = new Set(children.map((child) => child.__e));
  for (const node of [...element.childNodes]) if (!ours.has(node)) node.remove();
  for (const [index, child] of children.entries()) {
    const [node, there] = [child.__e, element.childNodes[index] ?? null];
    if (isText(child) && node.nodeValue !== String(child.props)) node.nodeValue = String(child.props);
    if (node !== there) element.insertBefore(node, there); // moving the rest would lose the focus
  }
}

function mend(element: Node, drawn: Drawn): void {
  const children = childrenOf(drawn);
  const before = lastContents.get(element);
  if (before || children.some(isText)) {
    const now = children.flatMap((child) => (isText(child) ? [child.__e, child.props] : [child.__e]));
    lastContents.set(element, now);
    if (before && (before.length !== now.length || before.some((part, index) => part !== now[index]))) {
      putBack(element, children);
    }
  }
  for (const child of children) if (!isText(child)) mend(child.__e, child);
}

export function surviveTranslation(): void {
  const next = hooks.__c;
  hooks.__c = (root, queue) => {
    let holder = root;
    while (isComponent(holder) && holder.__) holder = holder.__;
    mend(isComponent(holder) ? holder.__c.__P : holder.__e, holder);
    next?.(root, queue);
  };
}
