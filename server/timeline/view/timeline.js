// Draws the timeline: a chart of when each event happened against where it is told, in which a
// flashback is a step to the left, and a list of the same events. Only the rows in view exist, and
// each kind of mark is one path, so a book costs little more than a page. The document's words
// reach the page only as text nodes.
//
// In VS Code, the extension sends `timeline` and `cursor` messages, and is sent `reveal`.
'use strict';

/**
 * @typedef {{line: number, character: number}} Position
 * @typedef {object} TimelineEvent
 * @property {number} told
 * @property {string} text
 * @property {string} label
 * @property {string} before
 * @property {string} after
 * @property {string} when
 * @property {boolean} guessed
 * @property {number | null} seconds
 * @property {number} line
 * @property {string[]} conflicts
 * @property {{start: Position, end: Position}} [range]
 * @typedef {{id: string, events: TimelineEvent[]}} Timeline
 */

const ROW_HEIGHT = 24;
const MARGIN = { top: 22, right: 4, bottom: 2, left: 20 };
const PADDING = 12;
const LETTER_WIDTH = 6.5;
const DENSE = 300; // With more events in view, marks and lines are drawn thinner.

const host = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const chart = /** @type {d3.Selection<SVGSVGElement, unknown, HTMLElement, unknown>} */ (
  d3.select('#chart')
);
const list = /** @type {HTMLElement} */ (document.getElementById('list'));
const toScale = /** @type {HTMLInputElement} */ (document.getElementById('to-scale'));
const zoom = /** @type {d3.ZoomBehavior<SVGSVGElement, unknown>} */ (d3.zoom());

/** @type {TimelineEvent[]} In the order they happened. An index into this names an event. */
let events = [];
/** @type {number[]} */
let asTold = [];
/** @type {number[]} Each event's place on the time axis. */
let times = [];
/** @type {{index: number, x: number, y: number}[]} Those in view. */
let points = [];
let selected = 0;

/** @param {number} index */
function isFlashback(index) {
  return asTold[events[index].told - 2] > index;
}

/** @param {TimelineEvent} event @returns {'conflict' | 'guess' | 'fact'} */
function kindOf(event) {
  if (event.conflicts.length > 0) return 'conflict';
  return event.guessed ? 'guess' : 'fact';
}

/** @param {number} index Whether it is the first of those with its date. */
function opensDate(index) {
  return events[index].when !== events[index - 1]?.when;
}

/** @param {number} index Its time without a weekday, which would crowd out the year. */
function shortWhen(index) {
  return events[index].when.replace(/\w+day (?=\d+ \w+ \d)/, '');
}

/** Dates, with each undated event set evenly between its dated neighbours. */
function timesToScale() {
  const dated = d3.range(events.length).filter((index) => events[index].seconds !== null);
  let latest = -Infinity;
  const seconds = dated.map((index) => (latest = Math.max(latest, events[index].seconds ?? 0)));
  if (dated.length === 0 || latest === seconds[0]) return undefined;
  const between = d3.scaleLinear().domain(dated).range(seconds).clamp(true);
  return events.map((_, index) => between(index) ?? 0);
}

/** @param {Timeline} timeline */
function show(timeline) {
  const told = events[selected]?.told ?? 0;
  events = timeline.events;
  asTold = [];
  events.forEach((event, index) => (asTold[event.told - 1] = index));
  const scaled = timesToScale();
  toScale.disabled = !scaled;
  times = toScale.checked && scaled ? scaled : d3.range(events.length);

  const dated = events.filter((event) => event.seconds !== null).length;
  const conflicts = events.filter((event) => event.conflicts.length > 0).length;
  const counts = [`${events.length} event${events.length === 1 ? '' : 's'}`, `${dated} dated`];
  if (conflicts > 0) counts.push(`${conflicts} in conflict`);
  document.title = `Timeline of ${timeline.id}`;
  d3.select('#title').text(timeline.id);
  d3.select('#summary').text(counts.join(', '));
  d3.select('#rows').style('height', `${events.length * ROW_HEIGHT}px`);
  zoom.scaleExtent([1, toScale.checked ? 1e6 : Math.max(1, events.length / 8)]);
  select(asTold[told - 1] ?? 0);
}

/**
 * Labels as many dates as there is room for.
 * @param {d3.ScaleLinear<number, number>} x @param {number} width @param {number} height
 */
function drawAxis(x, width, height) {
  /** @type {Map<number, {text: string, anchor: string}>} */
  const labels = new Map();
  let free = 0;
  for (const { index, x: at } of points) {
    if (events[index].seconds === null || !opensDate(index)) continue;
    const text = shortWhen(index);
    const size = text.length * LETTER_WIDTH;
    const left = at + size > width ? at - size : at;
    if (left < free) continue;
    labels.set(times[index], { text, anchor: left === at ? 'start' : 'end' });
    free = left + size + PADDING;
  }
  const labelOf = (/** @type {unknown} */ time) => labels.get(Number(time));
  const axis = d3.axisTop(x).tickValues([...labels.keys()]).tickSizeInner(-height).tickSizeOuter(0);
  axis.tickFormat((time) => labelOf(time)?.text ?? '').tickPadding(6);
  const group = /** @type {d3.Selection<SVGGElement, unknown, HTMLElement, unknown>} */ (
    d3.select('#time-axis')
  );
  group.attr('transform', `translate(${MARGIN.left},${MARGIN.top})`).call(axis);
  group.selectAll('text').attr('text-anchor', (time) => labelOf(time)?.anchor ?? null);
}

function drawChart() {
  const node = /** @type {SVGSVGElement} */ (chart.node());
  const width = node.clientWidth - MARGIN.left - MARGIN.right;
  const height = node.clientHeight - MARGIN.top - MARGIN.bottom;
  const whole = d3.scaleLinear().domain([times[0] ?? 0, times.at(-1) ?? 0]);
  const x = d3.zoomTransform(node).rescaleX(whole.range([PADDING, width - PADDING]));
  const left = (/** @type {number} */ index) => x(times[index]) ?? 0;
  const inView = d3.range(events.length).filter((i) => left(i) >= 0 && left(i) <= width);
  const [first = 0, last = 0] = d3.extent(inView, (index) => events[index].told);
  const y = d3.scaleLinear().domain([first, last]).range([PADDING, height - PADDING]);
  const top = (/** @type {number} */ index) => y(events[index].told) ?? 0;
  const place = (/** @type {number} */ index) => `${left(index)},${top(index)}`;
  points = inView.map((index) => ({ index, x: left(index), y: top(index) }));

  const steps = { forward: '', flashbacks: '' };
  for (let told = Math.max(first - 1, 1); told <= Math.min(last, events.length - 1); told++) {
    const [from, to] = [asTold[told - 1], asTold[told]];
    steps[to < from ? 'flashbacks' : 'forward'] += `M${place(from)}L${place(to)}`;
  }
  const r = points.length > DENSE ? 1.5 : 3.5;
  const circle = `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  const shapes = { fact: circle, guess: circle, conflict: 'm0,-6l6,6l-6,6l-6,-6z' };
  const marks = { fact: '', guess: '', conflict: '' };
  for (const index of inView) {
    const kind = kindOf(events[index]);
    marks[kind] += `M${place(index)}${shapes[kind]}`;
  }

  const paths = { ...steps, facts: marks.fact, guesses: marks.guess, conflicts: marks.conflict };
  for (const [id, path] of Object.entries(paths)) d3.select(`#${id}`).attr('d', path);
  chart.classed('dense', points.length > DENSE);
  d3.select('#plot').attr('x', MARGIN.left).attr('y', MARGIN.top)
    .attr('width', Math.max(0, width)).attr('height', Math.max(0, height));
  d3.select('#told-label').attr('transform', `translate(12,${MARGIN.top + height / 2})rotate(-90)`);
  const cursor = points.find((point) => point.index === selected);
  d3.select('#cursor').attr('cx', cursor?.x ?? -PADDING).attr('cy', cursor?.y ?? -PADDING);
  drawAxis(x, width, height);
}

function drawList() {
  const first = Math.floor(list.scrollTop / ROW_HEIGHT);
  const end = Math.min(events.length, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1);
  const rows = d3.select('#rows').selectAll('.row').data(d3.range(first, end), String)
    .join((enter) => {
      const row = enter.append('div').attr('class', 'row').attr('role', 'option');
      for (const cell of ['when', 'mark', 'label', 'flashback']) row.append('span').attr('class', cell);
      return row.on('click', (index) => choose(index));
    });
  rows.attr('id', (index) => `event-${index}`)
    .attr('aria-selected', (index) => index === selected)
    .attr('aria-posinset', (index) => index + 1).attr('aria-setsize', events.length)
    .attr('aria-label', (index) => `${events[index].when}: ${events[index].label}`)
    .style('top', (index) => `${index * ROW_HEIGHT}px`).style('height', `${ROW_HEIGHT}px`);
  rows.select('.when').classed('undated', (index) => events[index].seconds === null)
    .text((index) => (index === first || opensDate(index) ? shortWhen(index) : ''));
  rows.select('.mark').attr('class', (index) => `mark ${kindOf(events[index])}`)
    .text((index) => ({ fact: '●', guess: '○', conflict: '◆' })[kindOf(events[index])]);
  rows.select('.label').classed('guessed', (index) => events[index].guessed)
    .text((index) => events[index].label);
  rows.select('.flashback').text((index) => (isFlashback(index) ? '↩' : ''));
  list.setAttribute('aria-activedescendant', `event-${selected}`);
}

function drawSentence() {
  const box = d3.select('#sentence').text('');
  const event = events[selected];
  if (!event) return void box.text('This document tells of no events.');
  const guess = event.guessed ? ' (a guess)' : '';
  box.append('div').text(`${event.when}${guess} · line ${event.line}`);
  const sentence = box.append('div');
  sentence.append('span').text(event.before);
  sentence.append('mark').text(event.text);
  sentence.append('span').text(event.after);
  for (const conflict of event.conflicts) box.append('div').attr('class', 'conflict').text(conflict);
}

/** @param {number} index */
function select(index) {
  selected = Math.max(0, Math.min(index, events.length - 1));
  const top = selected * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  drawChart();
  drawList();
  drawSentence();
}

/** Selects an event, and shows it in the editor. @param {number} index */
function choose(index, focus = false) {
  select(index);
  if (events.length > 0) host?.postMessage({ type: 'reveal', range: events[selected].range, focus });
}

/** Selects the event nearest to the editor's cursor. @param {Position} cursor */
function follow(cursor) {
  const distance = (/** @type {TimelineEvent} */ { range }) => {
    const { line, character } = range?.start ?? cursor;
    return Math.abs(line - cursor.line) * 1e6 + Math.abs(character - cursor.character);
  };
  select(d3.scan(events, (a, b) => distance(a) - distance(b)) ?? 0);
}

list.addEventListener('keydown', (key) => {
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  const told = events[selected]?.told ?? 0;
  /** @type {Record<string, number | undefined>} */
  const moves = {
    ArrowUp: selected - 1,
    ArrowDown: selected + 1,
    ArrowLeft: asTold[told - 2] ?? selected,
    ArrowRight: asTold[told] ?? selected,
    PageUp: selected - page,
    PageDown: selected + page,
    Home: 0,
    End: events.length - 1,
    Enter: selected,
  };
  const factor = { '+': 2, '=': 2, '-': 0.5 }[key.key];
  const target = moves[key.key];
  if (key.ctrlKey || key.metaKey || key.altKey || (!factor && target === undefined)) return;
  key.preventDefault();
  if (factor) zoom.scaleBy(chart, factor);
  if (target !== undefined) choose(target, key.key === 'Enter');
  const inView = points.some((point) => point.index === selected);
  if (factor || !inView) {
    const share = (times[selected] - times[0]) / ((times.at(-1) ?? 0) - times[0] || 1);
    zoom.translateTo(chart, share * (chart.node()?.clientWidth ?? 0), 0);
  }
});

chart.on('click', () => {
  const [x, y] = d3.mouse(/** @type {SVGSVGElement} */ (chart.node()));
  const distance = (/** @type {{x: number, y: number}} */ point) =>
    Math.hypot(point.x + MARGIN.left - x, point.y + MARGIN.top - y);
  const nearest = d3.scan(points, (a, b) => distance(a) - distance(b));
  if (nearest !== undefined) choose(points[nearest].index);
  list.focus();
});

/** @type {Timeline} */
let current = JSON.parse(d3.select('#data').text());
const resize = () => {
  zoom.translateExtent([[0, -Infinity], [chart.node()?.clientWidth ?? 0, Infinity]]);
  select(selected);
};
chart.call(zoom.on('zoom', drawChart));
list.addEventListener('scroll', drawList);
toScale.addEventListener('change', () => {
  chart.call(zoom.transform, d3.zoomIdentity);
  show(current);
});
window.addEventListener('resize', resize);
if (host) {
  window.addEventListener('message', ({ data }) => {
    if (data.type === 'timeline') show((current = data.timeline));
    if (data.type === 'cursor') follow(data.position);
  });
  host.postMessage({ type: 'ready' });
} else {
  list.focus();
}
show(current);
resize();
