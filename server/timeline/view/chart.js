// The chart: when each row happened against where it is told, so that a flashback is a step to the
// left, and under that a lane for each main person. Each kind of mark is one path, so a book costs
// little more than a page.
/* global view, settings, byId, kindOf, shortWhen, ageOf, opensDate, choose */
/* exported scaleChart, drawChart, zoomChart, resetZoom */
'use strict';

const MARGIN = { top: 22, right: 4, left: 20 };
const PADDING = 12;
const LANE_HEIGHT = { plain: 27, withAges: 37 };
const LEGEND_HEIGHT = 36;
const DENSE = 300; // With more rows in view, marks and lines are drawn thinner.

const chart = /** @type {d3.Selection<SVGSVGElement, unknown, HTMLElement, unknown>} */ (
  d3.select('#chart')
);
const chartNode = /** @type {SVGSVGElement} */ (chart.node());
const zoom = /** @type {d3.ZoomBehavior<SVGSVGElement, unknown>} */ (d3.zoom());
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement('canvas').getContext('2d')
);

/** @type {number[]} Each row's place on the time axis. */
let times = [];
/** @type {{row: number, x: number, y: number}[]} The marks in view, lanes included. */
let points = [];

/** Dates or story days, with each other row set evenly between its neighbours that have one. */
function timesToScale() {
  const { rows } = view;
  const days = rows.map((event) => event.placed?.day ?? null);
  const seconds = rows.map((event) => event.seconds);
  const known = (/** @type {(number | null)[]} */ list) =>
    d3.range(list.length).filter((row) => list[row] !== null);
  const values = known(days).length > known(seconds).length ? days : seconds;
  const dated = known(values);
  let latest = -Infinity;
  const rising = dated.map((row) => (latest = Math.max(latest, values[row] ?? 0)));
  if (dated.length === 0 || latest === rising[0]) return undefined;
  const between = d3.scaleLinear().domain(dated).range(rising).clamp(true);
  return rows.map((_, row) => between(row) ?? 0);
}

function scaleChart() {
  const scaled = timesToScale();
  byId('to-scale').disabled = !scaled;
  times = settings.toScale && scaled ? scaled : d3.range(view.rows.length);
  zoom.scaleExtent([1, settings.toScale ? 1e6 : Math.max(1, view.rows.length / 8)]);
}

/**
 * Takes each label that overlaps none taken before it, and moves it to lie within the chart.
 * @param {{text: string, at: number}[]} wanted @param {number} width
 */
function fitLabels(wanted, width) {
  /** @type {{text: string, at: number, left: number, size: number}[]} */
  const taken = [];
  for (const { text, at } of wanted) {
    if (taken.some(({ left, size }) => left <= at && at <= left + size)) continue;
    const size = Math.min(ruler.measureText(text).width, width);
    const left = Math.max(0, Math.min(at - size / 2, width - size));
    const isClear = taken.every(
      (other) => left + size + PADDING <= other.left || other.left + other.size + PADDING <= left,
    );
    if (isClear) taken.push({ text, at, left, size });
  }
  return taken;
}

/**
 * Labels the dates that have the most rows first, and then as many as there is room for.
 * @param {number[]} inView @param {(row: number) => number} left
 * @param {number} width @param {number} height
 */
function drawAxis(inView, left, width, height) {
  /** @type {Map<string, number[]>} */
  const dates = new Map();
  for (const row of inView) {
    const event = view.rows[row];
    if (event.timed === null && event.seconds === null) continue;
    const rows = dates.get(event.when) ?? [];
    dates.set(event.when, rows);
    rows.push(row);
  }
  const wanted = [...dates.values()].sort((a, b) => b.length - a.length).map((rows) => ({
    text: shortWhen(view.rows[rows[0]]),
    at: left(rows[rows.length >> 1]),
  }));
  const ticks = d3.select('#time-axis').attr('transform', `translate(${MARGIN.left},${MARGIN.top})`)
    .text('').selectAll('g').data(fitLabels(wanted, width)).join('g').attr('class', 'tick');
  ticks.append('line').attr('x1', ({ at }) => at).attr('x2', ({ at }) => at).attr('y2', height);
  ticks.append('text').attr('x', (label) => label.left).attr('y', -6).text(({ text }) => text)
    .attr('textLength', ({ size }) => size).attr('lengthAdjust', 'spacingAndGlyphs');
}

/** @param {Person[]} people */
function laneHeight(people) {
  return people.some(({ born }) => born) ? LANE_HEIGHT.withAges : LANE_HEIGHT.plain;
}

/** @param {number} r */
function dot(r) {
  return `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
}

/**
 * A lane has a line for the life, a dot for each row, and the person's age where there is room.
 * @param {Person[]} people @param {number[]} inView @param {(row: number) => number} left
 * @param {number} width @param {number} top
 */
function drawLanes(people, inView, left, width, top) {
  const { rows, selected } = view;
  const lanes = d3.select('#lanes').attr('x', MARGIN.left).attr('y', top).attr('width', width)
    .attr('height', people.length * laneHeight(people)).text('');
  people.forEach(({ id, name, born, died }, number) => {
    const line = 21;
    const lane = lanes.append('g').attr('class', 'lane')
      .attr('transform', `translate(0,${number * laneHeight(people)})`);
    const own = inView.filter((row) => rows[row].people.includes(id));
    const aged = inView.filter((row) => ageOf(rows[row], id));
    const life = born || died ? inView.filter((row) => {
      const { seconds } = rows[row];
      const from = born?.seconds ?? rows[own[0]]?.seconds ?? Infinity;
      const to = died?.seconds ?? rows[own[own.length - 1]]?.seconds ?? -Infinity;
      return seconds !== null && seconds >= from && seconds <= to;
    }) : own;
    if (life.length > 0) {
      lane.append('line').attr('x1', left(life[0])).attr('x2', left(life[life.length - 1]))
        .attr('y1', line).attr('y2', line);
    }
    const mark = dot(own.length > width / 8 ? 1.5 : 2.5);
    lane.append('path').attr('d', own.map((row) => `M${left(row)},${line}${mark}`).join(''));
    const y = top - MARGIN.top + number * laneHeight(people) + line;
    for (const row of own) points.push({ row, x: left(row), y });

    const title = lane.append('text').attr('y', 13);
    title.append('tspan').attr('class', 'name').text(name);
    const age = ageOf(rows[selected], id);
    if (age) title.append('tspan').attr('class', 'age').text(`, aged ${age}`);
    const wanted = aged.filter(opensDate).map((row) => ({ text: ageOf(rows[row], id), at: left(row) }));
    const exact = wanted.filter(({ text }) => !text.includes('–'));
    lane.selectAll('.years').data(fitLabels([...exact, ...wanted], width)).join('text')
      .attr('class', 'years').attr('x', (label) => label.left).attr('y', line + 12)
      .text(({ text }) => text);
  });
}

function drawChart() {
  if (byId('figure').hidden) return;
  const { rows, asTold, told, selected } = view;
  const people = view.timeline.people.filter(({ main, name }) =>
    settings.person ? name === settings.person : main);
  const lanes = people.length * laneHeight(people);
  const room = 0.45 * innerHeight - MARGIN.top - lanes - LEGEND_HEIGHT;
  const height = Math.round(Math.max(60, Math.min(room, innerHeight / 5, chartNode.clientWidth / 3.5)));
  chart.attr('height', MARGIN.top + height + lanes);
  const width = Math.max(0, chartNode.clientWidth - MARGIN.left - MARGIN.right);
  zoom.translateExtent([[0, -Infinity], [chartNode.clientWidth, Infinity]]);
  ruler.font = getComputedStyle(byId('told-label')).font;

  const whole = d3.scaleLinear().domain([times[0] ?? 0, times.at(-1) ?? 0]);
  const x = d3.zoomTransform(chartNode).rescaleX(whole.range([PADDING, width - PADDING]));
  const left = (/** @type {number} */ row) => x(times[row]) ?? 0;
  const inView = d3.range(rows.length).filter((row) => left(row) >= 0 && left(row) <= width);
  const [first = 0, last = 0] = d3.extent(inView, (row) => told[row]);
  const y = d3.scaleLinear().domain([first, last]).range([PADDING, height - PADDING]);
  const top = (/** @type {number} */ row) => y(told[row]) ?? 0;
  const place = (/** @type {number} */ row) => `${left(row)},${top(row)}`;
  points = inView.map((row) => ({ row, x: left(row), y: top(row) }));

  const steps = { forward: '', flashbacks: '' };
  for (let n = Math.max(first, 1); n <= Math.min(last + 1, rows.length - 1); n++) {
    const [from, to] = [asTold[n - 1], asTold[n]];
    steps[to < from ? 'flashbacks' : 'forward'] += `M${place(from)}L${place(to)}`;
  }
  const isDense = inView.length > Math.min(DENSE, width / 3);
  const circle = dot(isDense ? 1.5 : inView.length > width / 12 ? 2.5 : 3.5);
  const shapes = { fact: circle, guess: circle, conflict: 'm0,-6l6,6l-6,6l-6,-6z' };
  const marks = { fact: '', guess: '', conflict: '' };
  for (const row of inView) marks[kindOf(rows[row])] += `M${place(row)}${shapes[kindOf(rows[row])]}`;

  const paths = { ...steps, facts: marks.fact, guesses: marks.guess, 'conflict-marks': marks.conflict };
  for (const [id, path] of Object.entries(paths)) d3.select(`#${id}`).attr('d', path);
  chart.classed('dense', isDense);
  d3.select('#plot').attr('x', MARGIN.left).attr('y', MARGIN.top)
    .attr('width', width).attr('height', height);
  d3.select('#told-label').attr('transform', `translate(12,${MARGIN.top + height / 2})rotate(-90)`);
  const cursor = points.find((point) => point.row === selected);
  d3.select('#cursor').attr('cx', cursor?.x ?? -PADDING).attr('cy', cursor?.y ?? -PADDING);
  drawAxis(inView, left, width, height);
  drawLanes(people, inView, left, width, MARGIN.top + height);
}

/** Zooms about the selected row, or only brings that into view. @param {number} [factor] */
function zoomChart(factor) {
  if (byId('figure').hidden) return;
  if (factor) zoom.scaleBy(chart, factor);
  if (!factor && points.some((point) => point.row === view.selected)) return;
  const share = (times[view.selected] - times[0]) / ((times.at(-1) ?? 0) - times[0] || 1);
  zoom.translateTo(chart, (share || 0) * chartNode.clientWidth, 0);
}

function resetZoom() {
  chart.property('__zoom', d3.zoomIdentity);
}

chart.call(zoom.on('zoom', drawChart)).on('click', () => {
  const [x, y] = d3.mouse(chartNode);
  const distance = (/** @type {{x: number, y: number}} */ point) =>
    Math.hypot(point.x + MARGIN.left - x, point.y + MARGIN.top - y);
  const nearest = d3.scan(points, (a, b) => distance(a) - distance(b));
  if (nearest !== undefined) choose(points[nearest].row);
  byId('list').focus();
});
