// The form for a table.

import { mount } from "../mount";
import { NewTable } from "../pages/NewTable";

mount({ newTable: NewTable });
