// The charts, drawn by uPlot on the shared axis. Runs that stand side by side share a scale.

const STYLES = {
  BARS: {colour: 'bad', width: 12, dash: []},
  MAIN: {colour: 'main', width: 2, dash: []},
  SECOND: {colour: 'second', width: 2, dash: [2, 3]},
  LIMIT: {colour: 'bad', width: 1.5, dash: [8, 4]},
};

const INSTANT = 0.0001;

const valueAt = (line, time) => line.values[countUpTo(line.times, time) - 1] ?? null;
const peakOf = lines => Math.max(0, ...lines.flatMap(line => line.values));

/** A round number at or above this one, whose half is round too. */
function ceiling(value, unit) {
  if (unit === 'bytes') return ceiling(value / MEBIBYTE, 'count') * MEBIBYTE;
  const least = Math.max(value, unit === 'count' ? 2 : 0.01);
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].map(factor => Math.round(factor * power * 1e6) / 1e6)
    .find(round => round >= least && (unit !== 'count' || round % 2 === 0));
}

function seriesOf(line) {
  const style = STYLES[line.style];
  const colour = () => ink[style.colour];
  const shape = {stroke: colour, points: {show: false}};
  return line.style === 'BARS'
    ? {...shape, width: 2, fill: colour}
    : {...shape, width: style.width, dash: style.dash.map(length => length * devicePixelRatio)};
}

function plotOf(chart, lines, run, timeline, top, height) {
  // A point on each side of a change makes a step of it, and keeps a gap from taking the value before it.
  const times = [...new Set(lines.flatMap(line => line.times))].filter(time => time < run.duration).sort((a, b) => a - b)
    .flatMap(time => [time - INSTANT, time, time + INSTANT]);
  times.push(run.duration);
  const holder = element('div');
  const backdrop = ({ctx}) => {
    ctx.save();
    ctx.scale(devicePixelRatio, devicePixelRatio);
    ctx.lineWidth = 1;
    drawBackdrop(ctx, timeline, run, height);
    ctx.restore();
  };
  const columnOf = line => {
    const column = times.map(time => valueAt(line, time));
    // No outline where there is no bar.
    return line.style === 'BARS' ? column.map((value, i) => (value || column[i - 1] || column[i + 1] ? value : null)) : column;
  };
  const columns = lines.map(columnOf);
  const plot = new uPlot({
    width: timeline.width,
    height,
    padding: [8, MARGIN, 8, 0],
    cursor: {show: false},
    legend: {show: false},
    scales: {x: {time: false, range: () => [timeline.from, timeline.to]}, y: {range: [0, top]}},
    axes: [{show: false}, {
      size: GUTTER,
      font: FONT,
      stroke: () => ink.faint,
      ticks: {show: false},
      grid: {width: 1, stroke: () => ink.rule},
      splits: () => [0, top / 2, top],
      values: (_, splits) => splits.map(split => UNITS[chart.unit](split)),
    }],
    series: [{}, ...lines.map(seriesOf)],
    hooks: {drawClear: [backdrop]},
  }, [times, ...columns], holder);
  timeline.on('view', () => plot.batch(() => {
    // A dashed line that runs on far out of sight is slow to draw.
    plot.setData([times.map(time => clamp(time, timeline.from - timeline.span, timeline.to + timeline.span)), ...columns]);
    plot.setSize({width: timeline.width, height});
    plot.setScale('x', {min: timeline.from, max: timeline.to});
  }));
  return holder;
}

/** A line's sample, its name, and its value under the pointer or else at the moment. */
function keyOf(chart, line, run, timeline, top) {
  const [canvas, value, style] = [element('canvas'), element('b'), STYLES[line.style]];
  timeline.on('view', () => {
    const pen = Object.assign(penFor(canvas, 22, 12), {lineWidth: style.width});
    stroke(pen, ink[style.colour], style.dash, 0, 6, 22, 6);
  });
  timeline.on('moment hover', () => {
    const time = timeline.hover ?? timeline.moment;
    const figure = time > run.duration ? null : valueAt(line, time);
    value.textContent = figure === null ? '–' : UNITS[chart.unit](figure);
  });
  return element('li', {}, canvas, value, line.name + (peakOf([line]) > top ? ', off the chart' : ''));
}

function chartRow(chart, runs, timeline) {
  const all = chart.runs.flat();
  // A limit far above the use would flatten what the chart is there to show.
  const use = peakOf(all.filter(line => line.style !== 'LIMIT'));
  const top = ceiling(peakOf(all.filter(line => peakOf([line]) <= 3 * use)), chart.unit);
  const height = all[0].style === 'BARS' ? 68 : 92;
  const title = chart.subject ? `${chart.title}: ${chart.subject}` : chart.title;
  return element('div', {className: 'columns'}, ...runs.map((run, i) => {
    const lines = chart.runs[i];
    const blank = [{style: 'MAIN', times: [0], values: [null]}];
    const track = timeline.track('chart', title, plotOf(chart, lines.length ? lines : blank, run, timeline, top, height));
    if (!lines.length) track.append(element('p', {className: 'empty note'}, 'none'));
    const key = element('ul', {className: 'key'}, ...lines.map(line => keyOf(chart, line, run, timeline, top)));
    return element('figure', {}, element('figcaption', {className: 'heading'}, element('h3', {}, title), key), track);
  }));
}
