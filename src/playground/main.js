// The playground: each edit is kept as the draft, and built.

import { Builder, loadEngine } from './builder.js';
import { completionFrom } from './completion.js';
import { Editor } from './editor.js';
import { linkTo, sourceIn } from './link.js';
import { showReport, tell } from './report.js';
import { fetched, filesFor, listed, opened } from './shelf.js';
import { Stage } from './stage.js';

const DRAFT_KEY = 'cutaway.draft';
const TYPING_PAUSE_MS = 300;

const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
const notify = (/** @type {string} */ text) => void (find('#notice').textContent = text);
const textAt = async (/** @type {string} */ path) => (await fetched(path)).text();

/** A browser may refuse storage, or have none left. @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return notify('This browser will not keep a draft');
  }
}

const [drafts, downloads] = [new Builder(), new Builder()];
const loading = loadEngine().catch(() => {});
const completion = completionFrom(fetched('schema.json').then(response => response.json()));
const editor = new Editor(find('#editor'), withStorage(storage => storage.getItem(DRAFT_KEY)) ?? await textAt('starter.yaml'), completion, onEdit);
const stage = new Stage(/** @type {HTMLIFrameElement} */ (document.querySelector('iframe')), line => editor.goTo(line));
/** The text of the link in the address bar. It is not the reader's draft until they edit it. @type {string | undefined} */
let shared;
let edits = 0;

function onEdit() {
  if (editor.text !== shared) {
    if (location.hash) history.replaceState(null, '', location.pathname + location.search);
    shared = undefined;
    notify('');
    withStorage(storage => storage.setItem(DRAFT_KEY, editor.text));
  }
  rebuild(TYPING_PAUSE_MS);
}

/** @param {import('./builder.js').Unaudited} early */
function showUnaudited({ page, lines }) {
  tell('building', 'Not yet audited…');
  stage.show(page, lines);
}

/** @param {number} pause in milliseconds */
async function rebuild(pause) {
  const edit = ++edits;
  drafts.cancel();
  stage.dim();
  try {
    await loading;
    tell('building', 'Building…');
    await new Promise(resolve => setTimeout(resolve, pause));
    const job = edit === edits && { source: editor.text, files: await filesFor(editor.text) };
    const draft = job && edit === edits && await drafts.run(job, showUnaudited);
    if (!draft) return;
    editor.mark(draft.report.findings);
    showReport(draft.report, Boolean(draft.page), ({ line, column }) => {
      editor.goTo(line, column);
      editor.focus();
    });
    if (draft.page) stage.show(draft.page, draft.lines);
  } catch (error) {
    if (edit === edits) tell('stopped', `The engine stopped: ${/** @type {Error} */ (error).message}`);
  }
}

async function openLink() {
  try {
    shared = (await sourceIn(location.hash))?.replace(/\r\n?/g, '\n');
    if (shared !== undefined) editor.text = shared;
  } catch {
    notify('The link is cut short, or holds more than 2 MB');
  }
}

async function share() {
  const source = editor.text;
  const link = await linkTo(source);
  shared = source;
  history.replaceState(null, '', link);
  const copied = async () => navigator.clipboard.writeText(link);
  notify(await copied().then(() => 'The link is copied', () => 'The link is in the address bar'));
}

/** @param {string} format */
async function download(format) {
  const source = editor.text;
  notify(`Building figure.${format}…`);
  const built = format === 'yaml' ? { output: source } : await downloads.run({ source, format, files: await filesFor(source) });
  if (!built) return;
  if (built.output === undefined) {
    return notify(`Not written: ${built.report.findings.find((/** @type {{ severity: string }} */ { severity }) => severity === 'error').message}`);
  }
  const href = URL.createObjectURL(new Blob([built.output], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: `figure.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify('');
}

/** @param {File[]} files */
async function open(files) {
  for (const file of files) {
    if (/\.ya?ml$/i.test(file.name)) {
      editor.text = await file.text();
    } else {
      opened.set(file.name, await file.arrayBuffer());
      notify(`Name it as fonts: [${file.name}]`);
    }
  }
  rebuild(0);
}

/** A menu or a file's field, which is emptied again after each choice. @param {string} selector @param {(field: HTMLInputElement) => Promise<unknown>} act */
function onChoice(selector, act) {
  const field = find(selector);
  field.addEventListener('change', () => {
    act(field).catch(error => notify(error.message));
    field.value = '';
  });
}

onChoice('#examples', async ({ value }) => { editor.text = await textAt(value); });
onChoice('#download', ({ value }) => download(value));
onChoice('#files', ({ files }) => open([...files ?? []]));
find('#open').addEventListener('click', () => find('#files').click());
find('#share').addEventListener('click', share);
addEventListener('hashchange', openLink);

await openLink();
rebuild(0);
const examples = (await listed).filter(path => path.endsWith('.yaml') && !path.includes('/')).map(path => new Option(path.slice(0, -'.yaml'.length), `examples/${path}`));
find('#examples').append(new Option('starter', 'starter.yaml'), ...examples);
