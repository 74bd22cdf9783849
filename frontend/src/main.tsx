import "./styles/index.css";
import features from "discovered:features";
import games from "discovered:games";
import { type ComponentType, h, render } from "preact";
import { ThemeSwitch } from "./ui/ThemeSwitch";

const islands = Object.assign(
  { games, theme: ThemeSwitch },
  ...Object.values(features).map((feature) => feature.islands),
);

for (const element of document.querySelectorAll<HTMLElement>("[data-island]")) {
  const Island: ComponentType = islands[element.dataset.island ?? ""];
  render(h(Island, JSON.parse(element.dataset.props ?? "{}")), element);
}
