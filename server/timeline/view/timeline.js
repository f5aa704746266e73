// Joins the page's controls to its chart, list and panes. The document's words reach the page only
// as text nodes.
//
// In VS Code, the extension sends `timeline` and `cursor` messages, and is sent `ready`, `reveal`
// and `shown`.
/* global view, settings, host, byId, isNarrow, keyOf, counted, saveSettings, setTimeline, filterRows,
   scaleChart, drawChart, zoomChart, resetZoom, list, layOutList, showSelectedRow, rowsInView,
   drawSentence, drawConflicts, withChanges */
/* exported goToStep */
'use strict';

const YEAR_OR_DAY = /^(day)?\s*(?:AD\s*)?(-?\d+)\s*(BCE?)?(?:AD|CE)?$/i;
const FEW_ROWS = 6;
const FOLDS = /** @type {const} */ (['filters', 'figure', 'conflicts']);
const FILTERS = /** @type {const} */ (['search', 'person', 'file', 'basis']);

/** @param {number} row @param {'nearest' | 'top' | 'none'} scroll */
function select(row, scroll = 'nearest') {
  view.selected = Math.max(0, Math.min(row, view.rows.length - 1));
  settings.selected = keyOf(view.rows[view.selected]);
  saveSettings();
  drawSentence();
  drawChart();
  showSelectedRow(scroll);
}

/** @param {Place} place @param {boolean} focus */
function reveal({ file, range }, focus = false) {
  host?.postMessage({ type: 'reveal', file, range, focus });
}

/** Selects a row, and shows it in the editor. @param {number} row */
function choose(row, focus = false) {
  select(row);
  if (view.rows.length > 0) reveal(view.rows[view.selected], focus);
}

/** Selects the row of the conflict that is nearest to a step of it.
 * @param {Conflict} conflict @param {Step} step */
function goToStep(conflict, step) {
  const own = d3.range(view.rows.length).filter((row) => conflict.events.includes(view.rows[row].id));
  const distance = (/** @type {number} */ row) =>
    view.rows[row].file === step.file ? Math.abs(view.rows[row].line - step.line) : Infinity;
  if (own.length > 0) select(own[d3.scan(own, (a, b) => distance(a) - distance(b)) ?? 0]);
  reveal(step);
}

/** Selects the row nearest to the editor's cursor. @param {string} file @param {Position} cursor */
function follow(file, cursor) {
  // The cursor is sent again with each timeline, which should not undo the user's scrolling.
  const key = JSON.stringify([file, cursor]);
  if (key === settings.cursor) return;
  settings.cursor = key;
  const rows = d3.range(view.rows.length)
    .filter((row) => view.timeline.files.length === 1 || view.rows[row].file === file);
  const distance = (/** @type {number} */ row) => {
    const { line, character } = view.rows[row].range?.start ?? cursor;
    return Math.abs(line - cursor.line) * 1e6 + Math.abs(character - cursor.character);
  };
  const nearest = d3.scan(rows, (a, b) => distance(a) - distance(b));
  if (nearest !== undefined) select(rows[nearest]);
}

function countsDays() {
  const days = view.rows.filter((event) => event.seconds === null && event.placed?.day != null);
  return days.length > view.rows.length / 2;
}

/** Goes to the first row of a year or a story day, or else of the next that has one. */
function goTo(/** @type {string} */ text) {
  const [, day, number, era] = YEAR_OR_DAY.exec(text.trim()) ?? [];
  byId('go-to').setAttribute('aria-invalid', String(text.trim() !== '' && !number));
  if (!number) return;
  const byDay = day || (countsDays() && number.length < 4 && !era);
  const values = view.rows.map(({ placed, seconds, timed }) => {
    if (timed === null) return NaN;
    if (byDay) return placed?.day ?? NaN;
    return seconds === null ? NaN : new Date(seconds * 1000).getUTCFullYear();
  });
  const wanted = era ? 1 - Number(number) : Number(number);
  const last = d3.max(values);
  if (last === undefined) return;
  select(values.findIndex((value) => value >= Math.min(wanted, last)), 'top');
  zoomChart();
}

/** @param {string} id @param {string} any @param {string[][]} choices Values and their names. */
function offer(id, any, choices) {
  d3.select(`#${id}`).property('hidden', choices.length < (id === 'file' ? 2 : 1))
    .selectAll('option').data([['', any], ...choices]).join('option')
    .attr('value', ([value]) => value).text(([, name]) => name);
}

function drawControls() {
  const { conflicts } = view.timeline;
  for (const id of FILTERS) {
    if (byId(id).value !== settings[id]) byId(id).value = settings[id];
  }
  byId('all').checked = settings.all;
  byId('to-scale').checked = settings.toScale;
  const unit = countsDays() ? 'day' : 'year';
  d3.select('#go-to').attr('placeholder', `Go to ${unit}`).attr('aria-label', `Go to ${unit}`);
  // A filter that is folded away should not be forgotten.
  const active = [settings.person, settings.file, settings.basis, settings.all].filter(Boolean);
  byId('fold-filters').textContent = active.length > 0 ? `Filters (${active.length})` : 'Filters';
  byId('fold-conflicts').textContent = counted(conflicts.length, 'conflict');
  byId('fold-conflicts').hidden = conflicts.length === 0;
  const hasContent = { filters: true, figure: view.rows.length > 0, conflicts: conflicts.length > 0 };
  for (const id of FOLDS) {
    byId(`fold-${id}`).setAttribute('aria-expanded', String(settings.open[id]));
    byId(id).hidden = !settings.open[id] || !hasContent[id];
  }
}

/** Says why the list is empty or short, and offers the events that it leaves out. */
function drawNote() {
  const { length } = view.rows;
  const others = length < FEW_ROWS ? filterRows(true).length - length : 0;
  const note = d3.select('#note').text('').property('hidden', length > 0 && others === 0);
  const isFiltered = FILTERS.some((id) => settings[id]);
  if (others === 0) {
    note.text(isFiltered ? 'No event matches.' : 'This document tells of no events.');
    return;
  }
  if (length === 0) note.text(isFiltered ? 'No event with a time matches. ' : 'No event has a time. ');
  note.append('button').text(`Show ${counted(others, 'event')} with no time`)
    .on('click', () => change({ all: true }));
}

function draw() {
  const { events } = view.timeline;
  const rows = (view.rows = filterRows(settings.all));
  view.asTold = d3.range(rows.length).sort((a, b) => rows[a].told - rows[b].told);
  view.told = [];
  view.asTold.forEach((row, place) => (view.told[row] = place));
  const whole = events.filter((event) => (settings.all ? event.repeats === null : event.listed));
  const share = rows.length < whole.length ? `${rows.length} of ` : '';
  byId('summary').textContent =
    share + counted(whole.length, 'event') + (settings.all ? '' : ' with a time');
  const isUsual = !settings.all && rows.length === whole.length;
  host?.postMessage({ type: 'shown', events: isUsual ? undefined : rows.map(({ id }) => id) });

  drawControls();
  drawNote();
  scaleChart();
  const selected = rows.findIndex((event) => keyOf(event) === settings.selected);
  view.selected = selected >= 0 ? selected : Math.min(view.selected, rows.length - 1);
  drawChart();
  drawSentence();
  layOutList();
  select(view.selected, 'none');
}

/** @param {Partial<typeof settings>} choices */
function change(choices) {
  Object.assign(settings, choices, { top: { key: '', offset: 0 } });
  view.selected = 0;
  resetZoom();
  draw();
  showSelectedRow('nearest');
}

/** @param {Timeline} timeline */
function show(timeline) {
  setTimeline(timeline);
  document.title = `Timeline of ${timeline.id}`;
  byId('title').textContent = timeline.id;
  const present = new Set(timeline.events.flatMap((event) => event.people));
  const names = timeline.people.filter(({ id }) => present.has(id)).map(({ name }) => name);
  offer('person', 'Everyone', [...new Set(names)].map((name) => [name, name]));
  offer('file', 'All files', timeline.files.map(({ id, name }) => [id, name]));
  drawConflicts();
  draw();
}

list.addEventListener('keydown', (key) => {
  const { selected, rows, asTold, told } = view;
  const page = Math.max(1, rowsInView().length - 1);
  /** @type {Record<string, number | undefined>} */
  const moves = {
    ArrowUp: selected - 1,
    ArrowDown: selected + 1,
    ArrowLeft: asTold[told[selected] - 1] ?? selected,
    ArrowRight: asTold[told[selected] + 1] ?? selected,
    PageUp: selected - page,
    PageDown: selected + page,
    Home: 0,
    End: rows.length - 1,
    Enter: selected,
  };
  const factor = { '+': 2, '=': 2, '-': 0.5 }[key.key];
  const box = { '/': 'search', g: 'go-to' }[key.key];
  const target = moves[key.key];
  if (key.ctrlKey || key.metaKey || key.altKey || (!factor && !box && target === undefined)) return;
  key.preventDefault();
  if (box) return byId(box).select();
  if (target !== undefined) choose(target, key.key === 'Enter');
  zoomChart(factor);
});

for (const id of FILTERS) byId(id).addEventListener('input', () => change({ [id]: byId(id).value }));
byId('all').addEventListener('change', () => change({ all: byId('all').checked }));
byId('to-scale').addEventListener('change', () => {
  settings.toScale = byId('to-scale').checked;
  resetZoom();
  draw();
});
byId('go-to').addEventListener('input', () => goTo(byId('go-to').value));
byId('finders').addEventListener('keydown', ({ key }) => key === 'Enter' && list.focus());
for (const id of FOLDS) {
  byId(`fold-${id}`).addEventListener('click', () => {
    settings.open[id] = !settings.open[id];
    // A narrow page has room for only one of the two large panes.
    const other = id === 'figure' ? 'conflicts' : 'figure';
    if (isNarrow() && id !== 'filters' && settings.open[id]) settings.open[other] = false;
    draw();
  });
}
window.addEventListener('resize', draw);

if (host) {
  window.addEventListener('message', ({ data }) => {
    if (data.type === 'cursor') follow(data.file, data.position);
    if (data.type !== 'timeline') return;
    const { changes } = data.timeline;
    // The page has missed an answer, so it asks for the whole timeline again.
    if (changes && changes.previousResultId !== view.timeline.resultId)
      return host.postMessage({ type: 'ready' });
    settings.uri = data.uri;
    show(changes ? withChanges(view.timeline, data.timeline) : data.timeline);
  });
  host.postMessage({ type: 'ready' });
} else {
  list.focus();
}
show(JSON.parse(byId('data').textContent ?? ''));
