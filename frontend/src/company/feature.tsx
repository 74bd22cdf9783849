import type { Feature } from "../core/extension";
import { CompanyAtTable } from "./Company";

export default {
  slots: { playerActions: CompanyAtTable },
} satisfies Feature;
