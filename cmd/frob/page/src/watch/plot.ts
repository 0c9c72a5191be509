// A Plot draws one chart's curves with uPlot, which takes its colours and its lines once, when it is made.

import uPlot from "../../libraries/uplot";
import type { Chart, Charts } from "./methods";

const height = 140;
const font = "12px system-ui, sans-serif";
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

function pageColour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

function axis(scale: string, colour: string): uPlot.Axis {
  return {
    scale,
    font,
    stroke: colour,
    size: 44,
    gap: 3,
    space: 26,
    grid: { stroke: pageColour("--rule"), width: 1 },
    ticks: { show: false },
    values: (_plot, ticks) => ticks.map((tick) => compact.format(tick)),
  };
}

function axes(chart: Chart): uPlot.Axis[] {
  const muted = pageColour("--muted");
  const days: uPlot.Axis = {
    ...axis("x", muted),
    size: 24,
    gap: 7,
    space: 48,
    values: (_plot, ticks) => ticks.map((tick) => (tick === 0 ? "day 0" : compact.format(tick))),
  };
  if (!chart.lines.some((line) => line.isRight)) {
    return [days, axis("left", muted)];
  }
  // Of two scales, one that has a single line takes its colour.
  const colourAt = (isRight: boolean) => {
    const [first, second] = chart.lines.filter((line) => line.isRight === isRight);
    return first !== undefined && second === undefined ? first.colour : muted;
  };
  return [days, axis("left", colourAt(false)), { ...axis("right", colourAt(true)), side: 1, grid: { show: false } }];
}

/** Other runs come first, so that the run itself is drawn over them. */
function inDrawingOrder(chart: Chart) {
  return [...chart.runs].reverse();
}

function series(chart: Chart): uPlot.Series[] {
  const curves = inDrawingOrder(chart).flatMap((run) =>
    chart.lines.map((line) => ({
      scale: line.isRight ? "right" : "left",
      stroke: line.colour,
      width: run.label === "" ? 2 : 1.25,
      alpha: run.label === "" ? 1 : 0.4,
      points: { show: false },
    })),
  );
  return [{}, ...curves];
}

/** Only lines that keep well clear of 0 get an axis that leaves it out. */
function valueRange(_plot: uPlot, low: number | null, high: number | null): uPlot.Range.MinMax {
  if (low === null || high === null || (low === 0 && high === 0)) {
    return [0, 1];
  }
  const floor = low < high / 3 || low === high ? Math.min(low, 0) : low;
  return uPlot.rangeNum(floor, high, 0.05, true);
}

export class Plot {
  private readonly plot: uPlot;
  private readonly colours = { caution: pageColour("--caution"), ink: pageColour("--ink"), panel: pageColour("--panel") };

  constructor(
    private readonly box: HTMLElement,
    chart: Chart,
    private charts: Charts,
  ) {
    const options: uPlot.Options = {
      width: box.clientWidth,
      height,
      padding: [8, chart.lines.some((line) => line.isRight) ? 0 : 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [0, this.charts.lastDay] },
        left: { range: valueRange },
        right: { range: valueRange },
      },
      axes: axes(chart),
      series: series(chart),
      hooks: { draw: [(plot) => this.drawMarks(plot)] },
    };
    this.plot = new uPlot(options, dataOf(chart), box);
  }

  update(chart: Chart, charts: Charts): void {
    this.charts = charts;
    if (this.plot.width !== this.box.clientWidth) {
      this.plot.setSize({ width: this.box.clientWidth, height });
    }
    this.plot.setData(dataOf(chart));
  }

  destroy(): void {
    this.plot.destroy();
  }

  /** Draws a line for each intervention, a band for as long as it lasts, and a line for today if the curves go on beyond it. */
  private drawMarks(plot: uPlot): void {
    const { ctx: pen, bbox: area } = plot;
    const { marks = [], today, lastDay } = this.charts;
    const pixel = window.devicePixelRatio;
    const xOf = (day: number) => Math.round(plot.valToPos(Math.min(day, lastDay), "x", true));
    pen.save();
    pen.fillStyle = this.colours.caution;
    for (const mark of marks) {
      pen.globalAlpha = 0.1;
      pen.fillRect(xOf(mark.day), area.top, xOf(mark.day + mark.lasts) - xOf(mark.day), area.height);
      pen.globalAlpha = 0.6;
      pen.fillRect(xOf(mark.day), area.top, pixel, area.height);
    }
    pen.globalAlpha = 1;
    this.nameMarks(plot, xOf);
    if (today < lastDay) {
      pen.fillStyle = this.colours.ink;
      pen.fillRect(xOf(today), area.top, pixel, area.height);
    }
    pen.restore();
  }

  /** Names each intervention where it first happens, if that has room. */
  private nameMarks(plot: uPlot, xOf: (day: number) => number): void {
    const { ctx: pen, bbox: area } = plot;
    const pixel = window.devicePixelRatio;
    const named = new Set<string>();
    let taken = -Infinity;
    pen.font = `${String(11 * pixel)}px system-ui, sans-serif`;
    pen.textAlign = "left";
    pen.textBaseline = "top";
    pen.strokeStyle = this.colours.panel;
    pen.lineWidth = 3 * pixel;
    for (const mark of [...(this.charts.marks ?? [])].sort((a, b) => a.day - b.day)) {
      const width = pen.measureText(mark.name).width;
      const left = Math.min(xOf(mark.day) + 3 * pixel, area.left + area.width - width);
      if (!named.has(mark.name) && left > taken) {
        named.add(mark.name);
        taken = left + width + 4 * pixel;
        pen.strokeText(mark.name, left, area.top);
        pen.fillText(mark.name, left, area.top);
      }
    }
  }
}

function dataOf(chart: Chart): uPlot.AlignedData {
  return uPlot.join(inDrawingOrder(chart).map((run) => [run.days, ...run.values]));
}
