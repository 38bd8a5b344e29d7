import { BarController, BarElement, CategoryScale, Chart, LinearScale, type Plugin, Tooltip } from "chart.js";
import { type Child, el, named } from "./dom.js";
import { number, shortened } from "./words.js";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

/** Each is a custom property of the style sheet, and a class that shows it. */
export const COLOURS = ["blue", "orange", "green", "pink", "sky"] as const;
export type Colour = (typeof COLOURS)[number] | "grey";

export interface Series {
  name: string;
  colour: Colour;
  values: number[];
}

interface Bars {
  /** What a screen reader says for the picture. */
  label: string;
  categories: string[];
  /** Shorter names for the axis. */
  ticks?: string[];
  series: Series[];
  horizontal?: boolean;
  stacked?: boolean;
  format?: (value: number) => string;
  /** The categories that get a dashed line. */
  marks?: number[];
}

const drawn = new Map<HTMLCanvasElement, () => void>();

export function barChart(bars: Bars): HTMLElement {
  const canvas = el("canvas", {
    role: "img",
    "aria-label": `${bars.label}. Its numbers are in the table below.`,
  });
  const frame = el("div", { class: "chart" }, canvas);
  if (bars.horizontal) frame.style.height = `${44 + bars.categories.length * (bars.stacked ? 27 : 34)}px`;
  drawn.set(canvas, () => draw(canvas, bars));
  // A chart takes its size from the page, which the caller has yet to put it in.
  queueMicrotask(() => {
    dropRemoved();
    drawn.get(canvas)?.();
  });
  return frame;
}

/** A canvas does not follow the style sheet, so it is painted again when the colours change. */
export function repaintCharts(): void {
  dropRemoved();
  for (const paint of drawn.values()) paint();
}

function dropRemoved(): void {
  for (const canvas of drawn.keys()) {
    if (canvas.isConnected) continue;
    Chart.getChart(canvas)?.destroy();
    drawn.delete(canvas);
  }
}

export function legend(
  series: readonly Pick<Series, "name" | "colour">[],
  mark?: string | false,
): HTMLElement {
  const entry = (kind: string, text: Child): HTMLElement =>
    el("li", {}, el("span", { class: `key ${kind}` }), text);
  const entries = series.map(({ name, colour }) => entry(colour, named(shortened(name, 48))));
  return el("ul", { class: "legend" }, ...entries, mark && entry("mark", mark));
}

function draw(canvas: HTMLCanvasElement, bars: Bars): void {
  const {
    categories,
    ticks = categories,
    series,
    horizontal = false,
    stacked = false,
    format = number,
  } = bars;
  const style = getComputedStyle(document.body);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.font.family = style.fontFamily;

  const shared = { stacked, border: { display: false } };
  const names = {
    ...shared,
    grid: { display: false },
    ticks: {
      color: colour(horizontal ? "text" : "quiet"),
      maxRotation: 0,
      autoSkip: !horizontal,
      autoSkipPadding: 20,
      // Chart.js gives an axis half of the width at most, and cuts off what does not fit.
      callback(this: { chart: Chart }, at: string | number): string {
        return shortened(
          ticks[Number(at)] ?? "",
          Math.max(14, Math.min(32, Math.floor(this.chart.width / 17))),
        );
      },
    },
  };
  const values = {
    ...shared,
    beginAtZero: true,
    grid: { color: colour("line"), drawTicks: false },
    ticks: {
      ...{
        color: colour("quiet"),
        precision: 0,
        autoSkipPadding: 16,
        maxTicksLimit: 6,
        maxRotation: 0,
        padding: 8,
      },
      callback: (value: string | number) => (value === 0 ? "0" : format(Number(value))),
    },
  };
  const axis = horizontal ? "y" : "x";
  new Chart(canvas, {
    type: "bar",
    data: {
      labels: categories,
      datasets: series.map((one) => ({
        label: shortened(one.name, 32),
        data: one.values,
        backgroundColor: colour(one.colour),
        hoverBackgroundColor: colour(one.colour),
        // A gap tells the parts of a stack apart without their colours.
        borderColor: colour("card"),
        hoverBorderColor: colour("card"),
        borderWidth: stacked ? { [horizontal ? "right" : "top"]: 1 } : 0,
        borderRadius: 2,
        maxBarThickness: horizontal ? 18 : 56,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: axis,
      interaction: { mode: "index", axis, intersect: false },
      scales: horizontal ? { x: values, y: names } : { x: names, y: values },
      plugins: {
        tooltip: {
          filter: ({ raw }) => !stacked || raw !== 0,
          callbacks: {
            title: ([item]) => shortened(item?.label ?? "", 40),
            label: ({ dataset, raw }) => ` ${dataset.label}: ${format(Number(raw))}`,
          },
        },
      },
    },
    plugins: [dashedLines(bars.marks ?? [], colour("text"))],
  });
}

function dashedLines(marks: readonly number[], colour: string): Plugin<"bar"> {
  return {
    id: "marks",
    afterDatasetsDraw({ ctx, chartArea, scales }) {
      ctx.save();
      ctx.strokeStyle = colour;
      ctx.setLineDash([4, 4]);
      ctx.beginPath();
      for (const at of marks) {
        const x = Math.round(scales.x?.getPixelForValue(at) ?? 0) + 0.5;
        ctx.moveTo(x, chartArea.top);
        ctx.lineTo(x, chartArea.bottom);
      }
      ctx.stroke();
      ctx.restore();
    },
  };
}
