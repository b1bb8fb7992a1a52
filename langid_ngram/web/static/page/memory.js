// What a view keeps over a reload. The tab's storage has all of it, and the address has the choices:
// after the "#", since a browser sends that part to no server and puts it in no Referer.

export function addressedView() {
  return location.hash.slice(1).split("?")[0];
}

/**
 * Calls `restore` with the view's state, a table of strings, now and whenever an address changes it.
 * Gives a function that saves changes. The names in `typed` hold a user's own words, and stay out
 * of the address and so of the browser's history, unless they are saved `asLink`.
 */
export function remember(view, typed, restore) {
  let state = stored(view);
  const only = (isKept) =>
    Object.fromEntries(Object.entries(state).filter(([name]) => isKept(name)));

  function save(changes, { asLink = false } = {}) {
    state = { ...state, ...changes };
    store(view, state);
    const shown = only((name) => state[name] && (asLink || !typed.includes(name)));
    const query = `${new URLSearchParams(shown)}`.replaceAll("%2C", ",");
    const hash = `#${view}${query && "?"}${query}`;
    if (addressedView() === view && location.hash !== hash) history.replaceState(null, "", hash);
  }

  /** Whether the address says anything. A bare one, as in the menu, leaves the view as it was. */
  function readAddress() {
    const query = new URLSearchParams(location.hash.slice(`#${view}?`.length));
    if (query.size)
      state = { ...only((name) => typed.includes(name)), ...Object.fromEntries(query) };
    save({});
    return query.size > 0;
  }

  addEventListener("hashchange", () => addressedView() === view && readAddress() && restore(state));
  readAddress();
  queueMicrotask(() => restore(state)); // So that `restore` can use what this returns.
  return save;
}

// A browser may forbid storage, or have no room. The page then works, and forgets.
export function stored(view) {
  try {
    return JSON.parse(sessionStorage.getItem(view)) ?? {};
  } catch {
    return {};
  }
}

export function store(view, state) {
  try {
    sessionStorage.removeItem(view); // An earlier text must not come back in this one's place.
    sessionStorage.setItem(view, JSON.stringify(state));
  } catch {}
}
