// Retakes the pictures in docs/images, in real VS Code and in the playground.
import fs from 'node:fs';
import path from 'node:path';

import { ROOT, scratch, serveFolder, WEB } from './support.mjs';
import { Code } from './vscode.mjs';

const STORY = `---
date: 2024-03-15
---

# The mill at Wrayford

The council bought the old mill last Tuesday.

The mill shut in 1974. It has stood empty since then.

Ada Quill built it in 1850. She added a second wheel
three years later, and opened a school in 1860.

A fire destroyed the roof on Monday, 5 March 1901.
Her grandson sold the mill in 1932.

It will reopen next year as a library.
`;

const code = new Code();
try {
  const place = scratch(STORY);
  fs.copyFileSync(path.join(ROOT, 'examples/quill.md'), path.join(place.workspace, 'quill.md'));
  await code.open(place, {
    viewport: { width: 1160, height: 640 },
    settings: {
      'breadcrumbs.enabled': false,
      'editor.occurrencesHighlight': 'off',
      'editor.stickyScroll.enabled': false,
      'workbench.activityBar.location': 'hidden',
    },
  });
  const { page } = code;
  const shoot = (name, clip) =>
    page.screenshot({ path: path.join(ROOT, 'docs/images', name), clip, animations: 'disabled' });
  await code.status('15 March 2024');
  await code.command('View: Close Primary Side Bar');

  await code.hover('since then', 'anaphoric');
  await shoot('hover.png', { x: 0, y: 70, width: 960, height: 250 });
  await code.hover('on Monday', /weekday-mismatch[^]*Quick Fix/);
  await shoot('diagnostic.png', { x: 0, y: 140, width: 900, height: 270 });

  await page.setViewportSize({ width: 1280, height: 860 });
  await page.keyboard.press('Control+p');
  await page.keyboard.insertText('quill.md');
  await page.locator('.quick-input-list .focused', { hasText: 'quill.md' }).waitFor();
  await page.keyboard.press('Enter');
  await code.pointAt('Ada Quill was born');
  await page.locator('.squiggly-warning').first().waitFor();
  await code.command('thence: Show Timeline');
  await code.timeline.locator('.row', { hasText: 'A fire' }).click();
  await page.keyboard.press('Enter');
  await code.status('selected');
  await page.mouse.move(0, 0);
  await shoot('timeline.png', { x: 0, y: 35, width: 1280, height: 803 });

  await page.setViewportSize({ width: 1100, height: 620 });
  await page.goto(`${(await serveFolder(path.join(WEB, 'site'))).url}/index.html`);
  await page.locator('.hint').first().waitFor();
  await page.locator('#findings .message').first().click();
  await page.locator('#explanation p').first().waitFor();
  await shoot('playground.png');
} finally {
  await code.close();
}
