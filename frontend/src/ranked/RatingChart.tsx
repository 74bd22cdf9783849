import { t } from "../core/language";
import { LineChart } from "../ui/LineChart";

const GRID = 25;

export function RatingChart({ values }: { values: number[] }) {
  const range: [number, number] = [
    Math.floor(Math.min(...values) / GRID) * GRID,
    Math.ceil(Math.max(...values) / GRID) * GRID,
  ];
  return (
    <LineChart
      label={t("Match by match")}
      series={[{ name: t("Rating"), values }]}
      range={range}
      format={String}
    />
  );
}
