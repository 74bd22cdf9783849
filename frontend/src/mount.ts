// Every page's bundle calls `mount`, which draws its islands and starts what all pages share.

import "./styles/index.css";
import { draw, type Islands, islands, islandsIn } from "./core/islands";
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

const ON_ANY_PAGE: Islands = {
  bell: Bell,
  banners: Banners,
  interruptions: Interruptions,
  language: LanguageSwitch,
  message: Message,
  theme: ThemeSwitch,
};

export function mount(own: Islands): void {
  const isRunning = "banners" in islands;
  Object.assign(islands, ON_ANY_PAGE, own);
  if (isRunning) return; // the page has loaded a table's bundle, to show the table in place

  adoptOwnZone();
  registerWorker();
  wakeSoundOnTaps();
  wireSiteMenu();
  confirmForms();
  keepHashThroughSigningIn();

  for (const element of islandsIn(document)) draw(element);
}
