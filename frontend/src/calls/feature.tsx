import type { Feature } from "../core/extension";
import { BanNotice } from "./Calls";

export default { slots: { result: BanNotice } } satisfies Feature;
