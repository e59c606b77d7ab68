// A text area that shows findings on their lines, and lists them below.
import { element, withText } from './dom.js';

/** @typedef {import('tileloom').Finding} Finding */

const area = element('text', HTMLTextAreaElement);
const lines = element('lines', HTMLDivElement);
const list = element('findings', HTMLUListElement);
let shownPath = '';

/** @param {Finding[]} findings Of the file that is shown. */
function markLines(findings) {
  const rows = document.createDocumentFragment();
  for (const [index, text] of area.value.split('\n').entries()) {
    const finding = findings.find(({ line }) => line === index + 1);
    const start = finding ? [...text].slice(0, Math.max(finding.column - 1, 0)).join('').length : 0;
    const row = withText('div', text.slice(0, start), finding?.severity);
    if (finding) {
      const [, word, rest] = /^(\S*)(.*)$/s.exec(text.slice(start)) ?? [];
      row.append(withText('span', word), rest);
      row.dataset.message = finding.message;
    }
    rows.append(row);
  }
  lines.replaceChildren(rows);
}

/** @param {Finding} finding */
function goTo({ line, column }) {
  const before = area.value.split('\n').slice(0, line - 1);
  const place = before.reduce((sum, text) => sum + text.length + 1, Math.max(column - 1, 0));
  area.setSelectionRange(place, place);
  area.focus();
  area.scrollTop = (line - 5) * parseFloat(getComputedStyle(area).lineHeight);
}

/** @type {(path: string, text: string) => void} */
export function showText(path, text) {
  shownPath = path;
  area.value = text;
  area.scrollTo(0, 0);
  showFindings([]);
}

/** @param {Finding[]} findings */
export function showFindings(findings) {
  const isHere = (/** @type {Finding} */ { file, line }) => file === shownPath && line > 0;
  markLines(findings.filter(isHere));
  list.replaceChildren(
    ...findings.map((finding) => {
      const { file, line, column, message, details, hint, severity } = finding;
      const place = [file, line, column].filter(Boolean).join(':');
      const item = withText('li', `${place && `${place}: `}${[message, ...details].join('\n')}${hint && `\nhint: ${hint}`}`, severity);
      if (isHere(finding)) item.onclick = () => goTo(finding);
      return item;
    }),
  );
}

/** @param {(text: string) => void} changed */
export function onTyping(changed) {
  area.oninput = () => {
    markLines([]);
    changed(area.value);
  };
}

area.onscroll = () => {
  lines.style.translate = `${-area.scrollLeft}px ${-area.scrollTop}px`;
};
