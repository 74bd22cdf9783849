// An island is a component that `{% island "name" key=value %}` puts in a page. It gets those keys as props.

import { type ComponentChildren, type ComponentType, h, render } from "preact";
import { surviveTranslation } from "../ui/translation";

export type Islands = Record<string, (props: never) => ComponentChildren>;

/** The components of the bundles that this page has loaded. */
export const islands: Islands = {};

export const islandsIn = (parent: ParentNode) => [...parent.querySelectorAll<HTMLElement>("[data-island]")];

export function draw(element: HTMLElement, props = JSON.parse(element.dataset.props ?? "{}")): void {
  render(h(islands[element.dataset.island ?? ""] as ComponentType, props), element);
  surviveTranslation(element);
}

export function erase(element: HTMLElement): void {
  render(null, element);
  surviveTranslation(element);
}
