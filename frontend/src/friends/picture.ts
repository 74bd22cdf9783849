// Draws the evening's summary as a picture that can be shared.

import { tn } from "../core/language";
import { page } from "../core/page";
import { inWords } from "../core/zone";
import { loserTitle, points } from "../nights/words";
import { MARK } from "../ui/Mark";
import { HEADINGS, rowsOf, type Table } from "./table";

const [WIDTH, MARGIN, ROW] = [1080, 80, 84];
const COLUMNS = [660, 800, 940];
const TALLY_TOP = 310;
const BANNER = 230;

export function drawSummary(canvas: HTMLCanvasElement, table: Table): void {
  const { loser } = table;
  const rows = rowsOf(table).filter(({ played }) => played);
  const tallyEnd = TALLY_TOP + ROW * rows.length;
  const height = tallyEnd + (loser ? BANNER + 50 : 0) + 170;
  Object.assign(canvas, { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const tokens = getComputedStyle(document.documentElement);
  const token = (name: string) => tokens.getPropertyValue(`--${name}`);

  const fill = (colour: string, ...box: [number, number, number, number]) => {
    pen.fillStyle = token(colour);
    pen.fillRect(...box);
  };
  const write = (
    text: string,
    size: number,
    colour: string,
    x: number,
    y: number,
    room: number,
    left = false,
  ) => {
    Object.assign(pen, {
      fillStyle: token(colour),
      textAlign: left ? "left" : "center",
      textBaseline: "middle",
    });
    pen.font = `700 ${size}px ${token("display")}`;
    pen.font = `700 ${size * Math.min(1, room / pen.measureText(text).width)}px ${token("display")}`;
    pen.fillText(text, x, y);
  };
  const [middle, room] = [WIDTH / 2, WIDTH - 2 * MARGIN];

  fill("wood", 0, 0, WIDTH, height);
  fill("brass", 26, 26, WIDTH - 52, height - 52);
  fill("felt", 30, 30, WIDTH - 60, height - 60);
  write(table.name, 72, "ivory", middle, 120, room);
  const games = tn("{count} game", "{count} games", table.friends.played);
  write(`${inWords(table.friends.opened_at, "short_day")} · ${games}`, 38, "brass-light", middle, 195, room);

  for (const [index, heading] of HEADINGS.entries())
    write(heading, 30, "brass-light", COLUMNS[index] as number, TALLY_TOP - 30, 130);
  for (const [index, row] of rows.entries()) {
    const top = TALLY_TOP + ROW * index;
    const colour = row.points === rows[0]?.points ? "brass-light" : "ivory";
    if (index % 2 === 0) fill("felt-dark", MARGIN - 20, top, room + 40, ROW);
    write(row.name, 46, colour, MARGIN, top + ROW / 2, 490, true);
    for (const [at, figure] of [row.wins, row.losses, row.points].entries())
      write(points(figure), 46, colour, COLUMNS[at] as number, top + ROW / 2, 130);
  }

  if (loser) {
    const top = tallyEnd + 50;
    fill("oxblood", MARGIN - 20, top, room + 40, BANNER);
    write(loserTitle(loser, table), 40, "brass-light", 320, top + 65, 670, true);
    write(loser.name, 84, "ivory", 320, top + 148, 670, true);
    pen.setTransform(7.5, 0, 0, 7.5, MARGIN + 20, top + 22);
    Object.assign(pen, { shadowColor: token("ivory"), shadowBlur: 5 });
    for (const [path, colour] of MARK) {
      pen.fillStyle = colour;
      pen.fill(new Path2D(path));
    }
    pen.shadowBlur = 0;
    pen.resetTransform();
  }
  write(page.site.name, 36, "brass-light", middle, height - 100, room);
}
