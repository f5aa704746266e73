// Real VS Code with the packed extension: code-server on the loopback address, seen in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

import { launchBrowser, PATIENCE, PROGRAM, ROOT, run, until, which } from './support.mjs';

const QUIET = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'files.autoSave': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

const LANGUAGES = {
  name: 'languages',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '*' },
  contributes: { languages: [{ id: 'quarto', aliases: ['Quarto'], extensions: ['.qmd'] }] },
};

export class Code {
  /**
   * Opens the story of a `scratch()`. `programs` are arguments for `pack`. The caller must `close`,
   * even if this throws.
   */
  async open(place, options = {}) {
    const { settings = {}, trusted = true, programs = [PROGRAM] } = options;
    const { viewport = { width: 1200, height: 700 } } = options;
    const program = which('code-server');
    const env = {
      ...place.env,
      // code-server needs its own node, and a login shell would replace this PATH.
      PATH: `${path.dirname(program)}:${place.env.PATH}`,
      VSCODE_CLI: '1',
      EXTENSIONS_GALLERY: '{}',
    };
    const extension = path.join(place.home, 'thence.vsix');
    await run(path.join(ROOT, 'editors/vscode/pack'), [...programs, extension]);
    // By default, conda's build shares one folder of extensions among all sessions.
    const folder = `--extensions-dir=${path.join(place.home, 'extensions')}`;
    // As the extensions for these languages do.
    const languages = path.join(place.home, 'extensions/test.languages-1.0.0');
    fs.mkdirSync(languages, { recursive: true });
    fs.writeFileSync(path.join(languages, 'package.json'), JSON.stringify(LANGUAGES));
    await run(program, [folder, '--install-extension', extension], { env });
    const user = path.join(place.home, 'code-server/User');
    fs.mkdirSync(user, { recursive: true });
    fs.writeFileSync(path.join(user, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));

    const off = ['telemetry', 'update-check', 'proxy', ...(trusted ? ['workspace-trust'] : [])];
    const args = ['--bind-addr=127.0.0.1:0', '--auth=none', ...off.map((it) => `--disable-${it}`)];
    const stdio = ['ignore', 'pipe', 'ignore'];
    this.server = spawn(program, [folder, ...args], { env, detached: true, stdio });
    let said = '';
    this.server.stdout.on('data', (data) => (said += data));
    const host = await until('code-server', () => /127\.0\.0\.1:[1-9]\d*/.exec(said)?.[0]);

    this.browser = await launchBrowser();
    this.page = await this.browser.newPage({ viewport });
    this.page.setDefaultTimeout(PATIENCE);
    const payload = JSON.stringify([['openFile', `vscode-remote://${host}${place.file}`]]);
    const query = new URLSearchParams({ folder: place.workspace, payload });
    await this.page.goto(`http://${host}/?${query}`);
    this.text = this.page.locator('.editor-instance .view-lines').first();
    this.timeline = this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  async close() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-this.server.pid);
    await once(this.server, 'exit');
  }

  /** Waits for the status bar to show this. */
  status(pattern) {
    return this.page.locator('.statusbar-item', { hasText: pattern }).first().waitFor();
  }

  /** The middle of the last word of a phrase that is on screen, on one line. */
  pointAt(phrase) {
    const find = (lines, wanted) => {
      for (const line of lines.children) {
        const at = line.textContent.replaceAll('\u00a0', ' ').indexOf(wanted);
        if (at < 0) continue;
        let left = at + wanted.length - 2;
        const nodes = line.ownerDocument.createNodeIterator(line, globalThis.NodeFilter.SHOW_TEXT);
        let node = nodes.nextNode();
        for (; left >= node.length; node = nodes.nextNode()) left -= node.length;
        const letter = line.ownerDocument.createRange();
        letter.setStart(node, left);
        letter.setEnd(node, left + 1);
        const { x, y, height } = letter.getBoundingClientRect();
        return [x + 1, y + height / 2];
      }
    };
    return until(`"${phrase}" on screen`, () => this.text.evaluate(find, phrase));
  }

  async click(phrase) {
    // A hover may lie over the phrase.
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press('Escape');
    await this.page.locator('.editor-instance .monaco-hover:visible').waitFor({ state: 'hidden' });
    await this.page.mouse.click(...(await this.pointAt(phrase)));
  }

  /** Rests the mouse on a phrase until the hover shows the pattern, and returns all that it shows. */
  hover(phrase, pattern) {
    const hovers = this.page.locator('.monaco-hover:visible', { hasText: pattern });
    const hover = hovers.filter({ hasNotText: 'Loading...' }).first();
    // A line that is drawn again, for its hints or colours, loses the hover that was on its way.
    return until(`a hover on "${phrase}"`, async () => {
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(...(await this.pointAt(phrase)), { steps: 4 });
      return hover.innerText({ timeout: 5000 }).catch(() => null);
    });
  }

  /** Chooses from the menu of code actions, which is empty just after the cursor moves. */
  async act(title) {
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await until(`the action ${title}`, async () => {
      await this.page.keyboard.press('Control+.');
      return row.waitFor({ timeout: 3000 }).then(() => true, () => false);
    });
    while (!(await row.getAttribute('class')).includes('focused')) {
      await this.page.keyboard.press('ArrowDown');
    }
    await this.page.keyboard.press('Enter');
  }

  async command(title) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.page.locator('.quick-input-list .focused', { hasText: title }).waitFor();
    await this.page.keyboard.press('Enter');
  }
}
