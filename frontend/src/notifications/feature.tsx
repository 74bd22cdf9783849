import type { Feature } from "../core/extension";
import { BanNotice } from "./Banners";

export default { slots: { result: BanNotice } } satisfies Feature;
