import type { Feature } from "../core/extension";
import { OtherTables } from "./AtTable";

export default { slots: { tableActions: OtherTables } } satisfies Feature;
