// The cluster at the chosen moment: kubectl's table, what was really so, and what happened around it.

const MOST_ROWS = 100;
const NEAR = 30;
const LINES_BEFORE = 5;
const LINES_AFTER = 3;
const ACTIVITIES = {
  PENDING: 'no process yet',
  STARTING: 'not listening yet',
  WARMING_UP: 'answering 503',
  SERVING: 'serving',
  CUT_OFF: 'its proxy is down',
  HUNG: 'hung',
  DRAINING: 'port closed',
  EXITED: 'exited',
  NODE_DOWN: 'its node is down',
};

const cells = (tag, texts) => texts.map(text => element(tag, {}, text));
const note = text => element('p', {className: 'note'}, text);
const compare = (one, other) => (one > other) - (one < other);

function podsAt(run, time) {
  const title = element('h3', {}, `${run.label && `${run.label}: `}kubectl get pods${run.namespaced ? ' -A' : ''}`);
  if (time > run.podsKnownUntil) return [title, note(`Pods are recorded until ${clock(run.podsKnownUntil)}.`)];
  const all = run.podsByName
    .map(pod => ({pod, place: countUpTo(pod.times, time) - 1}))
    .filter(({place}) => place >= 0)
    .map(row => ({...row, state: row.pod.states[row.place]}));
  const listed = all.filter(({state}) => exists(state));
  const ghosts = all.filter(({state}) => !exists(state) && state.routed).map(({pod}) => pod.name);
  const calm = ({state}) => !isGap(state) + (state.ready && !state.terminating);
  const shown = listed.length > MOST_ROWS ? listed.toSorted((a, b) => calm(a) - calm(b)).slice(0, MOST_ROWS) : listed;
  const parts = [title];
  if (shown !== listed) {
    const counts = [...Map.groupBy(listed, ({state}) => state.status)].map(([status, own]) => `${whole.format(own.length)} ${status}`);
    parts.push(note(`${counts.join(', ')}. Here are ${MOST_ROWS}, the troubled ones first.`));
  }
  if (ghosts.length) {
    const more = ghosts.length > 1 ? ` and ${whole.format(ghosts.length - 1)} more` : '';
    parts.push(element('p', {className: 'bad'}, `Deleted, but still routed to: ${ghosts[0]}${more}`));
  }
  return [...parts, listed.length ? podTable(run, shown, time) : note('No resources found.')];
}

function podTable(run, rows, time) {
  const namespace = text => (run.namespaced ? [text] : []);
  const head = element('tr', {}, ...cells('th', [...namespace('NAMESPACE'), 'NAME', 'READY', 'STATUS', 'RESTARTS', 'AGE']),
    element('th', {className: 'aside'}, 'In reality'));
  return element('table', {className: 'get-pods'}, head, ...rows.map(({pod, place, state}) => {
    const exit = pod.exits[place] ?? null;
    const restarts = `${state.restarts}${exit === null ? '' : ` (${age(time - exit)} ago)`}`;
    const truth = ACTIVITIES[state.activity] + (isGap(state) ? ', yet routed to' : state.routed ? ', routed to' : '');
    return element('tr', {title: pod.node && `${pod.name} ran on ${pod.node}`},
      ...cells('td', [...namespace(pod.namespace), pod.name, state.containers, state.status, restarts, age(time - pod.created)]),
      element('td', {className: `aside ${isGap(state) ? 'bad' : ''}`}, truth));
  }));
}

function linesAround(title, lines, {moment: time, span}) {
  const reach = Math.max(NEAR, span / 10);
  const place = countUpTo(lines.map(line => line.time), time);
  const near = lines.slice(Math.max(0, place - LINES_BEFORE), place + LINES_AFTER)
    .filter(line => Math.abs(line.time - time) <= reach);
  if (!near.length) return [element('h3', {}, title), note(`Nothing within ${age(reach)}.`)];
  return [element('h3', {}, title), element('table', {className: 'log'}, ...near.map(line =>
    element('tr', {className: line.time > time ? 'later' : line.tone},
      ...cells('td', [clock(line.time), {STEP: '>', TROUBLE: '!', NORMAL: ''}[line.tone], folded(line.text)]))))];
}

/** A command, with its output folded away. */
function folded(text) {
  const [first, ...output] = text.split('\n');
  return output.length ? element('details', {}, element('summary', {}, first), element('pre', {}, output.join('\n'))) : first;
}

function momentOf(run, timeline) {
  const [pods, log] = [element('div'), element('div')];
  timeline.on('moment', () => {
    pods.replaceChildren(...podsAt(run, timeline.moment));
    log.replaceChildren(
      ...linesAround('What happened around then', run.story, timeline),
      ...linesAround('Kubernetes Events around then', run.events, timeline));
  });
  return element('div', {className: 'moment', tabIndex: 0, role: 'group', ariaLabel: `The cluster ${run.label}`}, pods, log);
}
