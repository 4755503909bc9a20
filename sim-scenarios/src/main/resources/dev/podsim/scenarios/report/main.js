// Reads the data that TimelineData wrote, and puts the page together.

const data = JSON.parse(byId('data').textContent);

function readRun(run) {
  const readLine = ([time, tone, text]) => ({time, tone, text});
  const pods = run.pods.map(([namespace, name, workload, node, created, times, places, exits]) => {
    const states = places.map(place => data.states[place]);
    const end = exists(states.at(-1)) || states.at(-1).routed ? run.podsKnownUntil : times.at(-1);
    return {namespace, name, workload, node, created, times, states, exits, end, hasGap: states.some(isGap)};
  });
  const story = run.story.map(readLine);
  return {
    ...run,
    pods,
    story,
    podsByName: pods.toSorted((a, b) => compare(a.namespace, b.namespace) || compare(a.name, b.name)),
    namespaced: pods.some(pod => pod.namespace !== 'default'),
    events: run.events.map(readLine),
    steps: story.filter(line => line.tone === 'STEP'),
  };
}

const runs = data.runs.map(readRun);
const timeline = new Timeline(Math.max(...runs.map(run => run.duration)));
const changes = Float64Array.from(new Set(runs.flatMap(run =>
  [...run.pods.flatMap(pod => pod.times), ...run.story.map(line => line.time)]))).sort();

function build() {
  const wanted = pod => pod.name.includes(byId('pod-filter').value.trim()) && (pod.hasGap || !byId('only-gaps').checked);
  byId('axes').append(...runs.map(run => axisOf(run, timeline)));
  timeline.width = byId('axes').firstChild.clientWidth;
  byId('steps').append(...runs.map(run => stepsOf(run, timeline)));
  byId('lanes').append(...runs.map(run => lanesOf(run, timeline, wanted)));
  byId('charts').append(...data.charts.map(chart => chartRow(chart, runs, timeline)));
  if (data.chartsLeftOut) byId('charts').append(note(`Quieter charts left out: ${whole.format(data.chartsLeftOut)}.`));
  byId('moments').append(...runs.map(run => momentOf(run, timeline)));
  byId('filters').hidden = runs.every(run => run.pods.length <= MOST_LANES_IN_SIGHT);
  byId('filters').oninput = () => timeline.send('view');
  byId('cursor').max = timeline.duration;
  timeline.on('view', () => {
    byId('range').textContent = `${clock(timeline.from)} to ${clock(timeline.to)}`;
  });
  timeline.on('moment', () => {
    byId('cursor').value = timeline.moment;
    byId('now').textContent = byId('cursor').ariaValueText = clock(timeline.moment);
    byId('moment-title').textContent = `The cluster at ${clock(timeline.moment)}`;
  });
}

function paint() {
  readColours();
  byId('lane-key').replaceChildren(...laneKey(data.states));
  timeline.width = byId('axes').firstChild.clientWidth;
  timeline.send('view');
}

function listen() {
  const dock = docked => byId('moment').classList.toggle('docked', docked);
  const move = ticks => timeline.choose(timeline.moment + ticks * timeline.tick(6));
  const actions = {
    'ArrowLeft': () => move(-1),
    'ArrowRight': () => move(1),
    'p': () => timeline.choose(changes[countUpTo(changes, timeline.moment - 0.0005) - 1] ?? 0),
    'n': () => timeline.choose(changes[countUpTo(changes, timeline.moment)] ?? timeline.duration),
    '+': () => timeline.zoom(1 / 2),
    '=': () => timeline.zoom(1 / 2),
    '-': () => timeline.zoom(2),
    '0': () => timeline.show(0, timeline.duration),
    'Escape': () => dock(false),
  };
  const buttons = {'previous': 'p', 'next': 'n', 'zoom-in': '+', 'zoom-out': '-', 'zoom-all': '0', 'undock': 'Escape'};
  Object.entries(buttons).forEach(([id, key]) => byId(id).addEventListener('click', actions[key]));
  document.onkeydown = event => {
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.target === byId('pod-filter');
    if (taken || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  };
  byId('cursor').oninput = event => timeline.choose(event.target.valueAsNumber);
  timeline.on('moment', () => dock(true));

  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  byId('theme').onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === 'dark' : prefersDark.matches;
    root.dataset.theme = dark ? 'light' : 'dark';
    paint();
  };
  prefersDark.onchange = paint;
  new ResizeObserver(paint).observe(byId('axes'));
}

/** The middle of the step in which the main cause lost most; failing that, the first trouble or the first step. */
function firstMoment() {
  const failures = data.charts[0]?.runs.flat().find(line => line.style === 'BARS');
  if (failures) return (failures.values.indexOf(Math.max(...failures.values)) + 0.5) * failures.step;
  return (runs[0].story.find(line => line.tone === 'TROUBLE') ?? runs[0].steps[0])?.time ?? 0;
}

readColours();
build();
paint();
timeline.choose(firstMoment());
listen();
