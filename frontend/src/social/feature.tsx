import type { Feature } from "../core/extension";
import { SocialButtonsAtTable } from "./SocialButtons";

export default {
  slots: { playerActions: SocialButtonsAtTable },
} satisfies Feature;
