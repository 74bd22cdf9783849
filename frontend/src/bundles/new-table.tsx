// The bundle of the form that opens a table.

import { mount } from "../mount";
import { NewTable } from "../pages/NewTable";

mount({ newTable: NewTable });
