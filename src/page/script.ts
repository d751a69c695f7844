/** All that runs in the browser. It never builds markup, so no record can become any. */
export const script = `
const REFRESH_MS = 15000;

function applyTheme({ mode, tokens }) {
  const { style } = document.documentElement;
  style.colorScheme = mode;
  for (const [name, value] of Object.entries(tokens)) {
    style.setProperty('--' + name, value);
  }
}

// The Control UI sends its theme only after each load. The frame's name outlives a load, which saves a flash.
if (window.name.startsWith('{"mode"')) {
  applyTheme(JSON.parse(window.name));
}

addEventListener('message', ({ source, data }) => {
  if (source === parent && data?.type === 'openclaw:widget-theme') {
    applyTheme(data);
    window.name = JSON.stringify({ mode: data.mode, tokens: data.tokens });
  }
});

// The tab's sandbox forbids submitting a form, but not going to the address that it would have made.
function submitFilters(event) {
  event.preventDefault();
  const filled = [...new FormData(event.target.form)].filter(([, value]) => value);
  const target = new URL('?' + new URLSearchParams(filled) + '#history', location.href);
  if (target.search === location.search) {
    location.reload();
  } else {
    location.assign(target);
  }
}

addEventListener('click', (event) => event.target.matches('form button') && submitFilters(event));
addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && !event.isComposing && event.target.matches('input')) {
    submitFilters(event);
  }
});

let isEdited = false;
addEventListener('input', () => (isEdited = true));

// Reloading would close what a person has opened and lose what they typed, selected or tabbed to.
setInterval(() => {
  const isInUse = isEdited || document.querySelector('details[open], :focus-visible') || String(getSelection());
  if (!isInUse && !document.hidden) {
    location.reload();
  }
}, REFRESH_MS);
`;
