import "./styles/index.css";
import features from "discovered:features";
import { type ComponentType, h, render } from "preact";
import { Emblem, PlayNow } from "./pages/GameTile";
import { Home } from "./pages/Home";
import { NewTable } from "./pages/NewTable";
import { Replay } from "./replay/Replay";
import { MatchPage } from "./table/MatchPage";
import { LanguageSwitch } from "./ui/LanguageSwitch";
import { wireSiteMenu } from "./ui/siteMenu";
import { wakeSoundOnTaps } from "./ui/sound";
import { ThemeSwitch } from "./ui/ThemeSwitch";
import { surviveTranslation } from "./ui/translation";

const islands = Object.assign(
  {
    home: Home,
    newTable: NewTable,
    emblem: Emblem,
    playNow: PlayNow,
    match: MatchPage,
    replay: Replay,
    theme: ThemeSwitch,
    language: LanguageSwitch,
  },
  ...Object.values(features).map((feature) => feature.islands),
);

surviveTranslation();
wakeSoundOnTaps();
wireSiteMenu();

for (const element of document.querySelectorAll<HTMLElement>("[data-island]")) {
  const Island: ComponentType = islands[element.dataset.island ?? ""];
  render(h(Island, JSON.parse(element.dataset.props ?? "{}")), element);
}
