import features from "discovered:features";
import { type ComponentType, h, render } from "preact";
import type { Feature } from "./core/extension";
import { LanguageSwitch } from "./ui/LanguageSwitch";
import { wireSiteMenu } from "./ui/siteMenu";
import { wakeSoundOnTaps } from "./ui/sound";
import { ThemeSwitch } from "./ui/ThemeSwitch";
import { surviveTranslation } from "./ui/translation";

/** Starts the page's islands: those of its bundle, and those that any page may have. */
export function mount(own: Feature["islands"]): void {
  const islands = Object.assign(
    { theme: ThemeSwitch, language: LanguageSwitch },
    own,
    ...Object.values(features).map((feature) => feature.islands),
  );

  surviveTranslation();
  wakeSoundOnTaps();
  wireSiteMenu();

  for (const element of document.querySelectorAll<HTMLElement>("[data-island]")) {
    const Island: ComponentType = islands[element.dataset.island ?? ""];
    render(h(Island, JSON.parse(element.dataset.props ?? "{}")), element);
  }
}
