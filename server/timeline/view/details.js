// The pane that quotes the selected row's sentence, and the one that lists the conflicts.
/* global view, ageOf, placeOf, goToStep */
/* exported drawSentence, drawConflicts */
'use strict';

/**
 * A conflict with its chain, each step of which leads to its place.
 * @param {d3.Selection<any, unknown, HTMLElement, unknown>} pane @param {Conflict} conflict
 */
function appendConflict(pane, conflict) {
  const box = pane.append('div').attr('class', 'chain');
  box.append('div').attr('class', 'conflict').text(conflict.message);
  const steps = box.append('ul').selectAll('li').data([conflict, ...conflict.chain]).join('li');
  const links = steps.append('button').on('click', (step) => goToStep(conflict, step));
  links.append('q').text((step) => step.text);
  steps.append('span').text((step) =>
    step === conflict ? ' ' : ` ${step.message.replace(`"${step.text}" `, '')} `);
  steps.append('span').attr('class', 'place').text((step) => `(${placeOf(step)})`);
}

function drawConflicts() {
  const pane = d3.select('#conflicts').text('');
  for (const conflict of view.timeline.conflicts) appendConflict(pane, conflict);
}

function drawSentence() {
  const pane = d3.select('#sentence').text('');
  const event = view.rows[view.selected];
  pane.property('hidden', !event).property('scrollTop', 0);
  if (!event) return;
  const basis = event.guessed ? 'a guess' : event.timed;
  const people = event.people.map((id) => {
    const age = ageOf(event, id);
    return `${view.people.get(id)?.name}${age && `, aged ${age}`}`;
  });
  pane.append('div').attr('class', 'place')
    .text([`${event.when}${basis ? ` (${basis})` : ''}`, placeOf(event), ...people].join(' · '));
  const sentence = pane.append('div');
  sentence.append('span').text(event.before);
  sentence.append('mark').text(event.text);
  sentence.append('span').text(event.after);
  for (const conflict of view.timeline.conflicts) {
    if (conflict.events.includes(event.id)) appendConflict(pane, conflict);
  }
}
