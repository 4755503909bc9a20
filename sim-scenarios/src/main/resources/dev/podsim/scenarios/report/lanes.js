// A lane for each pod. Only the lanes in sight are drawn.

const LANE = 20;
const MOST_LANES_IN_SIGHT = 18;

const exists = state => state.status !== undefined;
const isGap = state => state.routed && state.activity !== 'SERVING';
const isIn = (...activities) => state => exists(state) && activities.includes(state.activity);

function box(pen, x, y, width, height, fill, edge) {
  pen.fillStyle = fill;
  pen.fillRect(x, y, width, height);
  pen.strokeStyle = edge;
  pen.strokeRect(x + 0.5, y + 0.5, Math.max(0, width - 1), height - 1);
}

/** `lean` is 1 or -1 for slanted lines, and 0 for upright ones. */
function hatch(pen, x, y, width, height, colour, lean) {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  pen.beginPath();
  for (let at = x - height; at < x + width + height; at += 6) {
    pen.moveTo(at, y + height);
    pen.lineTo(at + lean * height, y);
  }
  pen.strokeStyle = colour;
  pen.stroke();
  pen.restore();
}

const plain = (fill, edge) => (pen, x, y, width) => box(pen, x, y + 4, width, 10, ink[fill], ink[edge]);
const hatched = (colour, lean) => (pen, x, y, width) => {
  plain('paper', colour)(pen, x, y, width);
  hatch(pen, x, y + 4, width, 10, ink[colour], lean);
};
const thread = dash => (pen, x, y, width) => stroke(pen, ink.faint, dash, x, y + 9.5, x + width, y + 9.5);

/** What a lane can show, from the back to the front. Each differs in shape as well as in colour. */
const MARKS = [
  {name: 'pending', holds: isIn('PENDING'), draw: thread([2, 2])},
  {name: 'starting', holds: isIn('STARTING', 'WARMING_UP'), draw: hatched('second', 1)},
  {name: 'serving, not Ready', holds: state => isIn('SERVING')(state) && !state.ready, draw: plain('tint', 'main')},
  {name: 'serving', holds: state => isIn('SERVING')(state) && state.ready, draw: plain('main', 'main')},
  {name: 'hung or cut off', holds: isIn('HUNG', 'CUT_OFF'), draw: hatched('bad', 0)},
  {name: 'finishing its work', holds: isIn('DRAINING'), draw: hatched('faint', -1)},
  {name: 'exited', holds: isIn('EXITED'), draw: thread([])},
  {name: 'node down', holds: isIn('NODE_DOWN'), draw: hatched('faint', 0)},
  {
    name: 'routed to',
    holds: state => state.routed,
    draw: (pen, x, y, width) => box(pen, x, y + 15, width, 2, ink.ink, ink.ink),
  },
  {
    name: 'routed to, but not serving',
    holds: isGap,
    draw(pen, x, y, width) {
      box(pen, x, y + 3, Math.max(3, width), 14, ink.bad, ink.bad);
      [1, -1].forEach(lean => hatch(pen, x + 2, y + 5, Math.max(0, width - 4), 10, ink.paper, lean));
    },
  },
  {
    name: 'terminating',
    holds: state => state.terminating,
    draw(pen, x, y, width) {
      stroke(pen, ink.ink, [3, 2], x, y + 1.5, x + width, y + 1.5);
      pen.fillStyle = ink.ink;
      pen.fill(new Path2D(`M${x - 4} ${y}h8l-4 7z`));
    },
  },
];

/** The stretches of a pod's life, as [from, to], in which something held. */
function stretches(pod, holds, end) {
  const found = [];
  pod.states.forEach((state, i) => {
    if (!holds(state)) return;
    const to = pod.times[i + 1] ?? end;
    if (i > 0 && holds(pod.states[i - 1])) found.at(-1)[1] = to;
    else found.push([pod.times[i], to]);
  });
  return found;
}

function laneKey(states) {
  return MARKS.filter(mark => states.some(mark.holds)).map(mark => {
    const canvas = element('canvas');
    mark.draw(penFor(canvas, 30, LANE), 4, 0, 26);
    return element('li', {}, canvas, mark.holds === isGap ? element('b', {}, mark.name) : mark.name);
  });
}

/** `wanted` says whether a pod passes the reader's filters. */
function lanesOf(run, timeline, wanted) {
  const canvas = element('canvas', {role: 'img', ariaLabel: 'A lane for each pod. The moment view says the same in words.'});
  const sheet = element('div', {}, canvas);
  const scroller = element('div', {className: 'lanes', tabIndex: 0}, sheet);
  const inView = ([from, to]) => from <= timeline.to && to >= timeline.from;
  const left = time => timeline.x(Math.max(time, timeline.from));
  const right = time => timeline.x(Math.min(time, timeline.to));
  let rows = [];

  function arrange() {
    const pods = run.pods.filter(pod => inView([pod.times[0], pod.end]) && wanted(pod));
    rows = [...Map.groupBy(pods, pod => pod.workload)]
      .sort(([, one], [, other]) => other.some(pod => pod.hasGap) - one.some(pod => pod.hasGap))
      .flatMap(([workload, own]) => [{heading: `${workload} (${whole.format(own.length)})`}, ...own]);
    if (!rows.length) rows = [{heading: 'No pods here'}];
    sheet.style.height = `${rows.length * LANE}px`;
    scroller.style.height = `${Math.min(rows.length, MOST_LANES_IN_SIGHT) * LANE}px`;
    draw();
  }

  function draw() {
    const height = Math.min(rows.length, MOST_LANES_IN_SIGHT) * LANE;
    const pen = penFor(canvas, timeline.width, height);
    drawBackdrop(pen, timeline, run, height);
    const top = Math.round(scroller.scrollTop);
    const first = Math.floor(top / LANE);
    rows.slice(first, first + MOST_LANES_IN_SIGHT + 1).forEach((row, i) => {
      const y = (first + i) * LANE - top;
      if (row.heading) write(pen, row.heading, 0, y, ink.ink, `bold ${FONT}`);
      else drawLane(pen, row, y);
    });
    // Many browsers hide the scroll bar.
    if (top + height < rows.length * LANE - 1) {
      box(pen, 0, height - LANE, timeline.width, LANE, ink.paper, ink.paper);
      write(pen, '▼ scroll for more pods', 6, height - LANE, ink.ink);
    }
  }

  function write(pen, text, x, y, colour, font = FONT) {
    Object.assign(pen, {fillStyle: colour, font});
    // Hides the grid behind the words.
    pen.save();
    pen.fillStyle = ink.paper;
    pen.fillRect(x, y + 3, pen.measureText(text).width, LANE - 6);
    pen.restore();
    pen.fillText(text, x, y + LANE / 2);
  }

  function drawLane(pen, pod, y) {
    const own = `${pod.workload.split('/').at(-1)}-`;
    const name = pod.name.length > 16 && pod.name.startsWith(own) ? pod.name.slice(own.length) : pod.name;
    write(pen, name.length > 17 ? `…${name.slice(-16)}` : name, 6, y, ink.faint, '11px ui-monospace, monospace');
    for (const mark of MARKS) {
      for (const [from, to] of stretches(pod, mark.holds, run.podsKnownUntil).filter(inView)) {
        mark.draw(pen, left(from), y, Math.max(1, right(to) - left(from)));
      }
    }
    // Says in words how long the gaps in sight were, on whichever side of the lane has room.
    const lost = stretches(pod, isGap, run.podsKnownUntil).filter(inView).reduce((sum, [from, to]) => sum + to - from, 0);
    if (lost === 0) return;
    const text = `${clock(Number(lost.toPrecision(2)))} routed to, not serving`;
    pen.font = FONT;
    const width = pen.measureText(text).width + 10;
    if (right(pod.end) + width < timeline.width) write(pen, text, right(pod.end) + 8, y, ink.bad);
    else if (left(pod.times[0]) - width > GUTTER) write(pen, text, left(pod.times[0]) - width, y, ink.bad);
  }

  scroller.onscroll = draw;
  timeline.on('view', arrange);
  return timeline.track('pods', `Pods ${run.label}`, scroller);
}
