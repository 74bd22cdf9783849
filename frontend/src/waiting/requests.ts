import { api } from "../core/api";
import type { Frame } from "../core/protocol";

export const post = (frame: Frame, verb: string, body?: object) =>
  api(`matches/${frame.id}/${verb}/`, "POST", body);
