// The timeline's data, the user's filters, and the rows that result from both.
/* exported view, settings, host, byId, isNarrow, kindOf, shortWhen, keyOf, ageOf, isFlashback,
   opensDate, placeOf, counted, saveSettings, setTimeline, filterRows */
'use strict';

/**
 * @typedef {{line: number, character: number}} Position
 * @typedef {{file: string, start: number, end: number, line: number, column: number,
 *   range?: {start: Position, end: Position}}} Place
 * @typedef {object} EventFields
 * @property {string} id
 * @property {number} told
 * @property {string} text
 * @property {string} label
 * @property {string} before
 * @property {string} after
 * @property {string} when
 * @property {boolean} guessed
 * @property {string | null} timed
 * @property {boolean} listed
 * @property {string | null} repeats
 * @property {number | null} seconds
 * @property {{day: number | null} | null} placed
 * @property {string[]} conflicts
 * @property {string[]} people
 * @property {{person: string, least: number, most: number}[]} ages
 * @typedef {Place & EventFields} TimelineEvent
 * @typedef {Place & {text: string, message: string}} Step
 * @typedef {Step & {events: string[], chain: Step[]}} Conflict
 * @typedef {{when: string, seconds: number, guessed: boolean} | null} Milestone
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {string[]} aliases
 * @property {Milestone} born
 * @property {Milestone} died
 * @property {boolean} main
 * @typedef {object} Timeline
 * @property {string} id
 * @property {string} [resultId]
 * @property {TimelineEvent[]} events
 * @property {Conflict[]} conflicts
 * @property {Person[]} people
 * @property {{id: string, name: string}[]} files
 */

const host = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** As in the style sheet. */
function isNarrow() {
  return innerWidth <= 500;
}

const view = {
  /** @type {Timeline} */
  timeline: { id: '', events: [], conflicts: [], people: [], files: [] },
  /** @type {Map<string, Person>} */
  people: new Map(),
  /** @type {TimelineEvent[]} Those shown, in the order they happened. An index names a row. */
  rows: [],
  /** @type {number[]} The rows in the order they are told. */
  asTold: [],
  /** @type {number[]} Each row's place in that order. */
  told: [],
  selected: 0,
};

// The state that survives a reload. A person and a row are identified by their text, since an edit
// changes their ids.
const settings = {
  search: '',
  person: '',
  file: '',
  basis: '',
  all: byId('all').checked,
  toScale: false,
  open: { filters: !isNarrow(), figure: innerHeight > (isNarrow() ? 700 : 420), conflicts: false },
  selected: '',
  top: { key: '', offset: 0 },
  /** In VS Code, the document and where its cursor was. */
  uri: '',
  cursor: '',
};

/** A browser may forbid storage, and then nothing is kept. @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function saveSettings() {
  if (host) host.setState(settings);
  else withStorage(() => sessionStorage.setItem(location.pathname, JSON.stringify(settings)));
}

withStorage(() => {
  const saved = host ? host.getState() : JSON.parse(sessionStorage.getItem(location.pathname) ?? '{}');
  Object.assign(settings, saved);
});

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {TimelineEvent} event @returns {'conflict' | 'guess' | 'fact'} */
function kindOf(event) {
  if (event.conflicts.length > 0) return 'conflict';
  return event.guessed ? 'guess' : 'fact';
}

/** @param {TimelineEvent} event Its time without a weekday, which would crowd out the year. */
function shortWhen(event) {
  return event.when.replace(/\w+day (?=\d+ \w+ \d)/g, '');
}

/** @param {TimelineEvent | undefined} event */
function keyOf(event) {
  return event ? `${event.when}\n${event.label}` : '';
}

/** @param {TimelineEvent | undefined} event @param {string} person Empty if it is not known. */
function ageOf(event, person) {
  const age = event?.ages.find((each) => each.person === person);
  if (!age) return '';
  return age.least === age.most ? `${age.least}` : `${age.least}\u2060–\u2060${age.most}`;
}

/** @param {number} row Whether it is the first of those with its date. */
function opensDate(row) {
  return view.rows[row].when !== view.rows[row - 1]?.when;
}

/** @param {number} row */
function isFlashback(row) {
  const previous = view.asTold[view.told[row] - 1];
  return previous > row && view.rows[previous].when !== view.rows[row].when;
}

/** @param {Place} place */
function placeOf({ file, line }) {
  const { files } = view.timeline;
  const name = files.length > 1 ? `${files.find(({ id }) => id === file)?.name}, ` : '';
  return `${name}line\u00a0${line}`;
}

/** @param {Timeline} timeline */
function setTimeline(timeline) {
  view.timeline = timeline;
  view.people = new Map(timeline.people.map((person) => [person.id, person]));
  if (!timeline.people.some(({ name }) => name === settings.person)) settings.person = '';
  if (!timeline.files.some(({ id }) => id === settings.file)) settings.file = '';
}

/** @param {string} text Without case, accents or curly quotation marks. */
function plain(text) {
  return text.normalize('NFD').replace(/\p{M}/gu, '').replace(/[‘’]/g, "'").toLowerCase();
}

/** @param {boolean} all The events that pass the search and the filters. */
function filterRows(all) {
  const words = plain(settings.search).split(/\s+/).filter(Boolean);
  const { person, file, basis } = settings;
  return view.timeline.events.filter((event) => {
    if (all ? event.repeats !== null : !event.listed) return false;
    if (file && event.file !== file) return false;
    const own = event.timed ?? 'guessed';
    if (basis && (basis === 'firm' ? own === 'guessed' : own !== basis)) return false;
    const names = event.people.map((id) => view.people.get(id)?.name ?? '');
    if (person && !names.includes(person)) return false;
    const text = words.length > 0 ? plain([event.when, event.label, ...names].join(' ')) : '';
    return words.every((word) => text.includes(word));
  });
}
