// The list of rows under their dates. Rows vary in height, so the list is split into blocks, and
// only those near the viewport are rendered. The others are empty, with an estimated height.
/* global view, settings, byId, kindOf, shortWhen, keyOf, ageOf, isFlashback, opensDate,
   saveSettings, choose */
/* exported list, layOutList, showSelectedRow, rowsInView */
'use strict';

// A block ends at a new date, unless one date has very many rows.
const BLOCK_ROWS = { least: 30, most: 120 };
const ESTIMATED_ROW_HEIGHT = 36;
const MARKS = { fact: '●', guess: '○', conflict: '◆' };

const list = byId('list');

/** @typedef {{start: number, end: number, node: HTMLElement}} Block */
/** @type {Block[]} */
let blocks = [];
/** @type {Set<Block>} */
const filled = new Set();

/** The people whom the clause leaves unnamed, and the ages. @param {TimelineEvent} event */
function noteOn(event) {
  return event.people.flatMap((id) => {
    const person = view.people.get(id);
    const age = ageOf(event, id);
    if (!person || person.aliases.length === 0) return [];
    const isNamed = person.aliases.some((alias) => event.label.includes(alias));
    if (age) return [`${person.aliases[0]} ${age}`.replaceAll(' ', '\u00a0')];
    return isNamed ? [] : [person.aliases[0]];
  }).join(', ');
}

/** @param {Block} block */
function fill(block) {
  if (filled.has(block)) return;
  filled.add(block);
  const node = d3.select(block.node);
  const wasAbove = block.node.offsetTop + block.node.offsetHeight <= list.scrollTop;
  const [estimate, scrolled] = [block.node.offsetHeight, list.scrollTop];
  let rows = node.append('div').remove();
  for (let row = block.start; row < block.end; row++) {
    const event = view.rows[row];
    if (row === block.start || opensDate(row)) {
      const group = node.append('div').attr('class', 'date').attr('role', 'group')
        .attr('aria-label', event.when);
      group.append('div').attr('class', 'when').attr('aria-hidden', true)
        .classed('undated', event.timed === null && event.seconds === null).text(shortWhen(event));
      rows = group.append('div').attr('role', 'presentation');
    }
    const line = rows.append('div').attr('class', 'row').attr('role', 'option')
      .attr('id', `event-${row}`).attr('aria-selected', row === view.selected)
      .attr('aria-posinset', row + 1).attr('aria-setsize', view.rows.length)
      .on('click', () => choose(row));
    const kind = kindOf(event);
    line.append('span').attr('class', `mark ${kind}`).attr('aria-label', kind).text(MARKS[kind]);
    const words = line.append('span').attr('class', 'words');
    words.append('span').attr('class', 'label').text(event.label);
    const note = noteOn(event);
    if (note) words.append('span').attr('class', 'people').text(` ·\u00a0${note}`);
    line.append('span').attr('class', 'flashback').text(isFlashback(row) ? '↩' : '');
  }
  node.style('height', null);
  if (wasAbove) list.scrollTop = scrolled + block.node.offsetHeight - estimate;
}

/** The last block that starts at or before a value. @param {(block: Block) => number} start */
function blockAt(start, value = 0) {
  const after = d3.bisector(start).right(blocks, value);
  return Math.max(0, after - 1);
}

function fillView() {
  const first = Math.max(0, blockAt(({ node }) => node.offsetTop, list.scrollTop) - 1);
  const near = new Set();
  for (const block of blocks.slice(first, first + 10)) {
    if (block.node.offsetTop > list.scrollTop + 2 * list.clientHeight) break;
    fill(block);
    near.add(block);
  }
  for (const block of filled) {
    if (near.has(block)) continue;
    d3.select(block.node).style('height', `${block.node.offsetHeight}px`).text('');
    filled.delete(block);
  }
}

/** @param {number} row */
function nodeOf(row) {
  const at = blockAt(({ start }) => start, row);
  // A neighbour that was filled after the scroll would move the row.
  for (const block of blocks.slice(Math.max(0, at - 1), at + 2)) fill(block);
  return byId(`event-${row}`);
}

function rowsInView() {
  const { scrollTop, clientHeight } = list;
  return [...list.querySelectorAll('.row')].map((node) => /** @type {HTMLElement} */ (node))
    .filter((node) => node.offsetTop + node.offsetHeight > scrollTop)
    .filter((node) => node.offsetTop < scrollTop + clientHeight)
    .map(({ id, offsetTop }) => ({ row: Number(id.split('-')[1]), offset: offsetTop - scrollTop }));
}

/** Makes the list again, and scrolls back to the row that was at its top. */
function layOutList() {
  const { rows } = view;
  const previous = rowsInView()[0]?.row ?? 0;
  blocks = [];
  filled.clear();
  for (let start = 0, end = 0; start < rows.length; start = end) {
    end = Math.min(start + BLOCK_ROWS.least, rows.length);
    while (end < Math.min(start + BLOCK_ROWS.most, rows.length) && !opensDate(end)) end++;
    const node = document.createElement('div');
    node.setAttribute('role', 'presentation');
    node.style.height = `${(end - start) * ESTIMATED_ROW_HEIGHT}px`;
    blocks.push({ start, end, node });
  }
  list.replaceChildren(...blocks.map(({ node }) => node));
  list.scrollTop = 0;
  if (settings.top.key && rows.length > 0) {
    const found = rows.findIndex((event) => keyOf(event) === settings.top.key);
    const node = nodeOf(found >= 0 ? found : Math.min(previous, rows.length - 1));
    list.scrollTop = node.offsetTop - settings.top.offset;
  }
  fillView();
}

/** @param {'nearest' | 'top' | 'none'} scroll */
function showSelectedRow(scroll) {
  list.querySelector('[aria-selected=true]')?.setAttribute('aria-selected', 'false');
  if (view.rows.length === 0) return list.removeAttribute('aria-activedescendant');
  if (scroll !== 'none') {
    const node = nodeOf(view.selected);
    // In a narrow list the date lies over the top row.
    const date = /** @type {HTMLElement} */ (node.parentElement?.previousElementSibling);
    const top = node.offsetTop - (date.offsetLeft === node.offsetLeft ? date.offsetHeight : 0);
    const bottom = node.offsetTop + node.offsetHeight - list.clientHeight;
    list.scrollTop = scroll === 'top' ? top : Math.min(top, Math.max(list.scrollTop, bottom));
    fillView();
  }
  byId(`event-${view.selected}`)?.setAttribute('aria-selected', 'true');
  list.setAttribute('aria-activedescendant', `event-${view.selected}`);
}

list.addEventListener('scroll', () => {
  fillView();
  const [top] = rowsInView();
  const key = top && list.scrollTop > 0 ? keyOf(view.rows[top.row]) : '';
  settings.top = { key, offset: top?.offset ?? 0 };
  saveSettings();
});
