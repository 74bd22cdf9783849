// Every page's bundle calls `mount`, which draws its islands and starts what all pages share.

import "./styles/index.css";
import { type ComponentChildren, type ComponentType, h, render } from "preact";
import { prefetchTable } from "./core/prefetch";
import { adoptOwnZone } from "./core/zone";
import { registerWorker } from "./install/worker";
import { Banners, Interruptions, Message } from "./notifications/Banners";
import { Bell } from "./notifications/Bell";
import "./shared";
import { confirmForms } from "./ui/confirm";
import { LanguageSwitch } from "./ui/LanguageSwitch";
import { keepHashThroughSigningIn } from "./ui/signIn";
import { wireSiteMenu } from "./ui/siteMenu";
import { wakeSoundOnTaps } from "./ui/sound";
import { ThemeSwitch } from "./ui/ThemeSwitch";
import { surviveTranslation } from "./ui/translation";

/** Components for `{% island "name" key=value %}`, which get those keys as props. */
type Islands = Record<string, (props: never) => ComponentChildren>;

const ON_ANY_PAGE: Islands = {
  bell: Bell,
  banners: Banners,
  interruptions: Interruptions,
  language: LanguageSwitch,
  message: Message,
  theme: ThemeSwitch,
};

export function mount(own: Islands): void {
  const islands = { ...ON_ANY_PAGE, ...own };

  adoptOwnZone();
  registerWorker();
  wakeSoundOnTaps();
  wireSiteMenu();
  confirmForms();
  keepHashThroughSigningIn();
  prefetchTable();

  const elements = document.querySelectorAll<HTMLElement>("[data-island]");
  for (const element of elements) {
    const Island = islands[element.dataset.island ?? ""] as ComponentType;
    render(h(Island, JSON.parse(element.dataset.props ?? "{}")), element);
  }
  surviveTranslation(elements);
}
