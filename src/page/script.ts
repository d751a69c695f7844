/** All that runs in the browser. It never builds markup, so no record can become any. */
export const script = `
const REFRESH_MS = 15000;
const root = document.documentElement;
const form = document.forms[0];

// A sandboxed frame has no storage, but its name outlives a load.
const kept = window.name.startsWith('{"cloudHitl"') ? JSON.parse(window.name) : { cloudHitl: true };
const keep = (more) => (window.name = JSON.stringify(Object.assign(kept, more)));

function applyTheme({ mode, tokens }) {
  root.style.colorScheme = mode;
  for (const [name, value] of Object.entries(tokens)) {
    root.style.setProperty('--' + name, value);
  }
}

// The theme is sent only after each load, so the last one is used until then, which saves a flash.
if (kept.theme) {
  applyTheme(kept.theme);
}

addEventListener('message', ({ source, data }) => {
  if (source === parent && data?.type === root.dataset.themeMessage) {
    applyTheme(data);
    keep({ theme: { mode: data.mode, tokens: data.tokens } });
  }
});

// The place is kept as the distance to a part of the page, since what lies above that part may grow or shrink. An
// open call in sight is what is being read; otherwise it is the part nearest the top.
function keepPlace() {
  const parts = [...document.querySelectorAll('section, section > ul > .request, .call')].map((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return { id: part.id, top, rank: part.open && bottom > 0 && top < innerHeight ? -1 : Math.abs(top) };
  });
  const anchors = scrollY > 0 ? parts.sort((first, second) => first.rank - second.rank) : [];
  const open = [...document.querySelectorAll('details[open]')].map(({ id }) => id);
  keep({ place: { address: root.dataset.address, anchors, open, focus: document.hasFocus() && document.activeElement.id } });
}

function restorePlace({ address, anchors, open, focus }) {
  const find = (id) => document.getElementById(id);
  const isSameView = address === root.dataset.address;
  for (const id of isSameView ? open : []) {
    find(id)?.setAttribute('open', '');
  }

  // Another view starts from its filters, if they had been scrolled past.
  const { id, top } = anchors.find((part) => find(part.id) && (isSameView || part.id === 'history')) ?? {};
  if (id) {
    scrollBy(0, find(id).getBoundingClientRect().top - (isSameView ? top : Math.max(top, 0)));
  }

  const field = find(focus);
  field?.focus({ preventScroll: true });
  field?.setSelectionRange?.(field.value.length, field.value.length);
}

history.scrollRestoration = 'manual';
addEventListener('pagehide', keepPlace);
if (kept.place) {
  restorePlace(kept.place);
}

function go(parameters, method = 'assign') {
  keepPlace();
  location[method]('?' + parameters);
}

const shown = new URLSearchParams(root.dataset.address);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (timeZone && shown.get('zone') !== timeZone) {
  shown.set('zone', timeZone);
  // Chromium may leave a frame blank for good if it navigates while its parent is first laying it out.
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) {
      observer.disconnect();
      go(shown, 'replace');
    }
  });
  observer.observe(document.body);
}

// A sandbox forbids submitting a form, but not going to the address that it would have made.
function submitFilters(event) {
  event.preventDefault();
  go(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
}

let isEdited = false;
let isChoosingByKey = false;
form.addEventListener('input', () => (isEdited = true));
form.addEventListener('click', (event) => event.target.matches('button') && submitFilters(event));
form.addEventListener('pointerdown', () => (isChoosingByKey = false));
form.addEventListener('change', (event) => event.target.matches('select') && !isChoosingByKey && submitFilters(event));
form.addEventListener('keydown', (event) => {
  // Arrow keys change a list at every step, so there the choice is made with Enter.
  isChoosingByKey = true;
  if (event.key === 'Enter' && !event.isComposing && event.target.matches('input, select')) {
    submitFilters(event);
  }
});

// A sandboxed frame may not open a link, so it copies the address.
addEventListener('click', (event) => {
  if (window.origin === 'null' && event.target.dataset?.copied) {
    event.preventDefault();
    getSelection().selectAllChildren(event.target);
    if (event.target.classList.toggle('copied', document.execCommand('copy'))) {
      getSelection().removeAllRanges();
    }
  }
});

// A load would lose what is being typed, chosen or selected, and new calls could push those being read off the page.
let lastUse = Date.now();
for (const type of ['pointerdown', 'keydown', 'scroll']) {
  addEventListener(type, () => (lastUse = Date.now()), true);
}

const loaded = Date.now();
const timer = setInterval(() => {
  const isReadingOn = document.querySelector('.call')?.getBoundingClientRect().bottom < 0;
  const isChoosing = CSS.supports('selector(:open)') && document.querySelector('select:open');
  const isBusy = isEdited || isChoosing || isReadingOn || String(getSelection()) || Date.now() - lastUse < 3000;
  if (Date.now() - loaded >= REFRESH_MS && !isBusy && !document.hidden) {
    clearInterval(timer);
    go(shown, 'replace');
  }
}, 1000);
`;
