// Applies the changes that the server sends after an edit. docs/timeline.md has their format.
/* exported withChanges */
'use strict';

/**
 * @typedef {[number, number]} Run
 * @typedef {{from: number, told: number, start: number, line: number, column: number,
 *   character: number}} Move
 * @typedef {object} Changes
 * @property {Record<string, {from: number, by: number}[]>} ids
 * @property {Move[]} moves
 * @property {(Run | TimelineEvent)[]} events
 * @property {(Run | Person)[]} people
 */

/** @template {{from: number}} Step @param {Step[]} steps @param {number} number
 * @returns {Step | undefined} */
function stepAt(steps, number) {
  return steps[d3.bisector((/** @type {Step} */ step) => step.from).right(steps, number) - 1];
}

/** @param {TimelineEvent} event @param {Move} move */
function moveEvent(event, { told, start, line, column, character }) {
  event.told += told;
  event.start += start;
  event.end += start;
  event.line += line;
  event.column += column;
  for (const position of Object.values(event.range ?? {})) {
    position.line += line;
    position.character += character;
  }
}

/** @template Item @param {Item[]} old @param {(Run | Item)[]} parts */
function joinParts(old, parts) {
  return parts.flatMap((part) => (Array.isArray(part) ? old.slice(...part) : [part]));
}

/** The old timeline is used up.
 * @param {Timeline} old @param {Timeline & {changes: Changes}} answer @returns {Timeline} */
function withChanges(old, { changes, ...rest }) {
  const renumbered = (/** @type {string} */ id) => {
    const number = Number(id.slice(1));
    return `${id[0]}${number + (stepAt(changes.ids[id[0]], number)?.by ?? 0)}`;
  };
  for (const person of old.people) person.id = renumbered(person.id);
  for (const event of old.events) {
    event.id = renumbered(event.id);
    event.repeats &&= renumbered(event.repeats);
    event.people = event.people.map(renumbered);
    for (const age of event.ages) age.person = renumbered(age.person);
    const move = stepAt(changes.moves, event.told);
    if (move) moveEvent(event, move);
  }
  const events = joinParts(old.events, changes.events);
  return { ...rest, events, people: joinParts(old.people, changes.people) };
}
