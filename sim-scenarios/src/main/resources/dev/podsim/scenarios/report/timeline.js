// The one time axis, cursor and zoom that every track shares.

const GUTTER = 130;
const MARGIN = 18;
const NARROWEST_VIEW = 0.2;
const TICKS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400];

/** Sends `view` when the zoom or the size changes, `moment` when one is chosen, and `hover`. */
class Timeline extends EventTarget {
  from = 0;
  moment = 0;
  hover = null;
  dragStart = null;
  width = 0;

  constructor(duration) {
    super();
    this.duration = this.to = duration;
  }

  on(types, listener) {
    types.split(' ').forEach(type => this.addEventListener(type, listener));
  }

  send(type) {
    this.dispatchEvent(new Event(type));
  }

  get span() {
    return this.to - this.from;
  }

  get plotWidth() {
    return Math.max(1, this.width - GUTTER - MARGIN);
  }

  x(time) {
    return GUTTER + (time - this.from) / this.span * this.plotWidth;
  }

  timeAt(x) {
    return clamp(this.from + (x - GUTTER) / this.plotWidth * this.span, this.from, this.to);
  }

  shows(time) {
    return time !== null && this.from <= time && time <= this.to;
  }

  show(from, wanted) {
    const span = Math.min(this.duration, Math.max(NARROWEST_VIEW, wanted));
    this.from = clamp(from, 0, this.duration - span);
    this.to = this.from + span;
    this.send('view');
  }

  zoom(factor) {
    const centre = this.shows(this.moment) ? this.moment : this.from + this.span / 2;
    this.show(centre - this.span * factor / 2, this.span * factor);
  }

  choose(time) {
    this.moment = clamp(Math.round(time * 1000) / 1000, 0, this.duration);
    this.hover = null;
    if (!this.shows(this.moment)) this.show(this.moment - this.span / 2, this.span);
    this.send('moment');
  }

  /** The round time between two ticks that are at least this many pixels apart. */
  tick(pixels) {
    const least = this.span * pixels / this.plotWidth;
    return TICKS.find(tick => tick >= least) ?? Math.ceil(least / 86400) * 86400;
  }

  ticks() {
    const tick = this.tick(this.span < 10 ? 90 : 64);
    const first = Math.ceil(this.from / tick);
    return Array.from({length: Math.floor(this.to / tick) - first + 1}, (_, i) => (first + i) * tick);
  }

  /** Wraps something drawn on the axis, so that it shows the cursor, and takes clicks and drags. */
  track(className, label, content) {
    const [cursor, hover, selection] = ['cursor', 'hover', 'selection'].map(name => element('i', {className: name}));
    const track = element('div', {className: `track ${className}`, role: 'group', ariaLabel: label}, content, cursor, hover, selection);
    const place = (mark, time) => {
      mark.hidden = !this.shows(time);
      mark.style.left = `${this.x(time)}px`;
    };
    this.on('view moment hover', () => {
      place(cursor, this.moment);
      place(hover, this.hover);
      place(selection, this.dragStart === null ? null : Math.min(this.dragStart, this.hover));
      selection.style.width = `${Math.abs(this.x(this.hover) - this.x(this.dragStart))}px`;
    });
    this.#followPointer(track);
    return track;
  }

  #followPointer(track) {
    const xOf = event => event.clientX - track.getBoundingClientRect().left;
    track.onpointerdown = event => {
      // The margin holds the lanes' scroll bar.
      if (event.button !== 0 || xOf(event) > this.width - MARGIN + 2) return;
      track.setPointerCapture(event.pointerId);
      this.dragStart = this.timeAt(xOf(event));
    };
    track.onpointermove = event => {
      this.hover = this.timeAt(xOf(event));
      this.send('hover');
    };
    track.onpointerleave = track.onpointercancel = () => {
      this.hover = this.dragStart = null;
      this.send('hover');
    };
    track.onpointerup = event => {
      const [start, end] = [this.dragStart, this.timeAt(xOf(event))];
      this.dragStart = null;
      if (start === null) return;
      if (Math.abs(this.x(end) - this.x(start)) < 5) this.choose(end);
      else this.show(Math.min(start, end), Math.abs(end - start));
    };
  }
}

/** Draws the grid and the run's steps behind a track. */
function drawBackdrop(pen, timeline, run, height) {
  const upright = (time, colour, dash) => {
    const x = Math.round(timeline.x(time)) + 0.5;
    stroke(pen, colour, dash, x, 0, x, height);
  };
  timeline.ticks().forEach(time => upright(time, ink.rule, []));
  run.steps.filter(step => timeline.shows(step.time)).forEach(step => upright(step.time, ink.faint, [4, 3]));
}

/** The times, and a numbered flag for each step. */
function axisOf(run, timeline) {
  const canvas = element('canvas');
  timeline.on('view', () => {
    const pen = penFor(canvas, timeline.width, 34);
    Object.assign(pen, {fillStyle: ink.ink, font: 'bold 14px system-ui, sans-serif'});
    pen.fillText(run.label, 0, 24, GUTTER - 24);
    Object.assign(pen, {fillStyle: ink.faint, font: FONT, textAlign: 'center'});
    timeline.ticks().forEach(time => pen.fillText(clock(time), timeline.x(time), 26));
    let free = 0;
    run.steps.forEach((step, i) => {
      const [x, width] = [timeline.x(step.time), 8 + 7 * `${i + 1}`.length];
      if (!timeline.shows(step.time) || x < free) return;
      free = x + width + 1;
      pen.fillStyle = ink.ink;
      pen.fillRect(x, 2, width, 15);
      pen.fillStyle = ink.paper;
      pen.fillText(i + 1, x + width / 2, 10);
    });
  });
  return timeline.track('axis', 'Time', canvas);
}

function stepsOf(run, timeline) {
  return element('ol', {ariaLabel: 'Steps'}, ...run.steps.map((step, i) => element('li', {},
    element('button', {type: 'button', onclick: () => timeline.choose(step.time)},
      element('b', {}, i + 1), ` ${clock(step.time)}  ${step.text}`))));
}
