import type { Feature } from "../core/extension";
import { Company, CompanyAtTable } from "./Company";
import { Following } from "./Following";
import "./company.css";

export default {
  islands: { company: Company, following: Following },
  slots: { playerActions: CompanyAtTable },
} satisfies Feature;
