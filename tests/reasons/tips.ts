// Reads tables as JSON from standard input, and writes the tips that each would show. test_tips.py runs this.

import { readFileSync } from "node:fs";
import { tips as mia } from "../../frontend/src/games/mia/tips";
import { tips as shithead } from "../../frontend/src/games/shithead/tips";
import { tips as tenthousand } from "../../frontend/src/games/tenthousand/tips";

const GAMES = { mia, shithead, tenthousand };

const { game, tables }: { game: keyof typeof GAMES; tables: never[] } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(tables.map((table) => GAMES[game](table))));
