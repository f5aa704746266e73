// The sample texts, and the visitor's edits to them, which are kept until the tab is closed.
import mill from '../../../examples/mill.md';
import quill from '../../../examples/quill.md';
import schedule from '../samples/schedule.md';
import story from '../samples/story.md';

export interface Sample {
  file: string;
  title: string;
  text: string;
}

// Lines that were broken for a terminal would be ragged here.
const unwrapped = (text: string): string => text.replace(/(?<=^(?!\w+: |---).+)\n(?=\w)/gm, ' ');

export const SAMPLES: Sample[] = [
  { file: 'life.md', title: 'A life', text: unwrapped(quill) },
  { file: 'news.md', title: 'A news item', text: unwrapped(mill) },
  { file: 'story.md', title: 'A story', text: story },
  { file: 'schedule.md', title: 'A schedule', text: schedule },
  { file: 'yours.md', title: 'Your own text', text: '' },
];

// A browser may forbid storage, and a book may not fit. The page works without it.
const kept = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return kept.get(key) ?? sessionStorage.getItem(`thence:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the value will outlast a reload. */
export function keep(key: string, value: string): boolean {
  kept.set(key, value);
  try {
    sessionStorage.setItem(`thence:${key}`, value);
    return true;
  } catch {
    return false;
  }
}
