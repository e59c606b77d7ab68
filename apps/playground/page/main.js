// Joins the controls, the editor and the view to one project.
import { strToU8 } from 'fflate';
import { TileloomError } from 'tileloom';

import { download, element } from './dom.js';
import { readDropped, readPicked } from './dropped.js';
import { onTyping, showFindings, showText } from './editor.js';
import { fromFragment, toFragment } from './link.js';
import { makeMap, makePicture, makeTiledArchive } from './making.js';
import { defaults, examples, filesOf, isImage, rulesAmong, takesSheet, textOf, withFiles } from './project.js';
import { View } from './view.js';

/**
 * @typedef {import('./project.js').Project} Project
 * @typedef {import('./view.js').Camera} Camera
 */

const typingPause = 250; // Milliseconds.
const status = element('status', HTMLOutputElement);
const picture = element('picture', HTMLElement);
const exampleList = element('example', HTMLSelectElement);
const rulesList = element('file-name', HTMLSelectElement);
const picker = element('files', HTMLInputElement);
const fields = {
  seed: element('seed', HTMLInputElement),
  size: element('size', HTMLInputElement),
  sheet: element('sheet', HTMLSelectElement),
  tileSize: element('tile-size', HTMLInputElement),
};
const fieldNames = /** @type {(keyof typeof fields)[]} */ (Object.keys(fields));

/** @type {(example: import('./project.js').Example) => Project} */
const fromExample = ({ name, main }) => ({ ...defaults, example: name, main, own: {} });

let project = fromExample(examples[0]);
let making = new AbortController();
let shownShape = ''; // The camera stays while this does.
let pendingEdit = 0;
let isUnsaved = false;

/** @param {unknown} error */
function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  const explained = (/** @type {import('tileloom').Finding} */ finding) =>
    finding.message.includes('it was not found') ? { ...finding, hint: 'drop that file here too; if it lies in a folder, drop the folder that holds them all' } : finding;
  const findings = error instanceof TileloomError ? error.findings.map(explained) : [];
  showFindings(findings.length > 0 ? findings : [{ file: '', line: 0, column: 0, message, details: [], hint: '', severity: 'error' }]);
}

/** @param {unknown} error */
function showNoMap(error) {
  showError(error);
  picture.classList.add('stale');
  status.value = 'No map: see the error.';
}

window.onerror = (message, ...rest) => showNoMap(rest[3] ?? message);
window.onunhandledrejection = (event) => {
  event.preventDefault();
  showError(event.reason);
};
const view = new View(element('map', HTMLCanvasElement), showNoMap);

/** @param {Camera} [camera] */
async function regenerate(camera) {
  clearTimeout(pendingEdit);
  making.abort();
  const { signal } = (making = new AbortController());
  status.value = 'Generating…';
  try {
    const hasArtChoice = await takesSheet(project);
    signal.throwIfAborted();
    element('art', HTMLElement).hidden = !hasArtChoice;
    const { level, shown } = await makeMap(project, signal);
    if (signal.aborted) return (shown.world ?? shown.map).dispose();
    const extent = level.endless ? 'An endless world' : `${level.width} × ${level.height} cells`;
    const shape = [project.main, extent, shown.map.cellWidth].join();
    view.show(shown, camera ?? (shape === shownShape ? view.camera : undefined));
    shownShape = shape;
    showFindings(level.warnings);
    picture.classList.remove('stale');
    status.value = `${extent}, seed ${level.seed}. Drag to pan, and scroll to zoom.`;
  } catch (error) {
    if (!signal.aborted) showNoMap(error);
  }
}

/** @type {(opened: Project, camera?: Camera) => Promise<void>} */
async function open(opened, camera) {
  project = opened;
  const files = await filesOf(opened);
  const text = await textOf(Object.hasOwn(files, opened.main) ? files[opened.main] : undefined);
  if (project !== opened) return;
  const own = opened.example ? [] : [new Option('Your rules', '')];
  exampleList.replaceChildren(...own, ...examples.map(({ name }) => new Option(name)));
  exampleList.value = opened.example;
  fields.sheet.replaceChildren(new Option('its own', ''), ...Object.keys(opened.own).filter(isImage).map((path) => new Option(path, path)));
  for (const name of fieldNames) fields[name].value = opened[name];
  const others = rulesAmong(Object.keys(opened.own));
  rulesList.replaceChildren(...[...new Set([opened.main, ...others])].map((path) => new Option(path, path)));
  showText(opened.main, text);
  await regenerate(camera);
}

async function openLink() {
  try {
    const linked = fromFragment(location.hash);
    await open(linked?.project ?? project, linked?.camera);
  } catch (error) {
    await open(project);
    showError(error);
  }
}

/** @type {(id: string, act: () => unknown) => void} */
const onClick = (id, act) => element(id, HTMLButtonElement).addEventListener('click', act);

/** @type {(extension: string, make: typeof makePicture) => Promise<void>} */
async function save(extension, make) {
  const stem = project.example || project.main.replace(/.*\/|\.[^.]*$/g, '');
  download(`${stem}-${project.seed.trim()}.${extension}`, await make(project, view.region));
}

function mayLeave() {
  isUnsaved &&= !confirm('Leave your changes? "Download" or "Copy link" keeps them.');
  return !isUnsaved;
}

/** @param {import('./project.js').Files} files */
async function add(files) {
  const paths = Object.keys(files);
  const hasRules = rulesAmong(paths).length > 0;
  if (hasRules && !mayLeave()) return;
  await open(withFiles(project, files));
  if (!hasRules) status.value = `Added beside the rules, which can now name them: ${paths.join(', ')}`;
}

onTyping((text) => {
  project.own[project.main] = strToU8(text);
  isUnsaved = true;
  clearTimeout(pendingEdit);
  pendingEdit = window.setTimeout(regenerate, typingPause);
});
for (const name of fieldNames) {
  fields[name].onchange = () => {
    project[name] = fields[name].value;
    return regenerate();
  };
}
exampleList.onchange = async () => {
  const chosen = examples.find(({ name }) => name === exampleList.value);
  if (chosen && mayLeave()) await open(fromExample(chosen));
  else exampleList.value = project.example;
};
rulesList.onchange = () => open({ ...project, main: rulesList.value });
onClick('save-rules', async () => {
  download(project.main.replace(/.*\//, ''), (await filesOf(project))[project.main]);
  isUnsaved = false;
});
onClick('reroll', () => {
  fields.seed.value = project.seed = String(Math.floor(Math.random() * 1e6));
  return regenerate();
});
onClick('open', () => picker.click());
onClick('save-png', () => save('png', makePicture));
onClick('save-tiled', () => save('zip', makeTiledArchive));
onClick('share', async () => {
  history.replaceState(null, '', toFragment(project, view.camera));
  isUnsaved = false;
  status.value = 'The link is in the address bar.';
  await navigator.clipboard?.writeText(location.href).then(() => (status.value = 'The link is copied.'), () => undefined);
});
picker.onchange = async () => {
  const files = await readPicked(picker.files ?? []);
  picker.value = ''; // So that the same file, saved again, is a change.
  await add(files);
};
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  document.body.classList.add('dropping');
};
document.ondragleave = () => document.body.classList.remove('dropping');
document.ondrop = async (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  document.body.classList.remove('dropping');
  await add(await readDropped(event.dataTransfer));
};
window.onbeforeunload = (event) => {
  if (isUnsaved) event.preventDefault();
};
window.onhashchange = openLink;
await openLink();
