// Asking the server, and what the page does while it has no answer.
import { html } from "../draw/dom.js";
import { showProblem } from "./problems.js";

const GONE =
  "The server does not answer. Is langid-ngram serve still running? The page keeps trying.";
const UNAVAILABLE = [502, 503, 504]; // From a busy server, or from a proxy before a stopped one.
const RETRY_MS = 1000;
const PATIENCE_MS = 1000;
let returning;

/**
 * The server's answer: to a GET, or to a POST of `request`. An error is thrown, which
 * `isTemporary` if the same request may yet succeed.
 */
export async function ask(path, request) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = request && { ...post, body: JSON.stringify(request) };
  const response = await fetch(path, options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (answer && response.ok) return answer;
  const status = response?.status;
  const isTemporary = !response || response.ok || UNAVAILABLE.includes(status);
  const message = answer?.detail ?? (isTemporary ? GONE : `The server gave error ${status}.`);
  throw Object.assign(new Error(message), { status, isTemporary });
}

/** Shows a temporary error until the server answers again, and settles then. */
export function serverReturns({ message }) {
  const remove = showProblem(message);
  returning ??= poll().finally(() => (returning = undefined));
  return returning.then(remove);
}

async function poll() {
  do await new Promise((wake) => setTimeout(wake, RETRY_MS));
  while (!(await ask("health").catch(() => false)));
  dispatchEvent(new Event("serverreturn"));
}

/**
 * Gives a function that shows the answer it is promised, unless it has been promised a newer.
 * While that is late or has failed, the elements of `results()` are marked as out of date.
 * If the server was away, `again` is called when it is back.
 */
export function newestOnly(show, { results = () => [], again } = {}) {
  let newest;
  let late;
  return async (promise) => {
    const turn = (newest = {});
    // Counted from the first request without an answer, or steady typing would put it off.
    late ??= setTimeout(() => markStale(results(), true), PATIENCE_MS);
    try {
      const answer = await promise;
      if (turn !== newest) return;
      late = clearTimeout(late);
      markStale(results(), false);
      show(answer);
    } catch (error) {
      if (turn !== newest) return;
      late = clearTimeout(late);
      markStale(results(), true);
      if (!error.isTemporary) return void showProblem(error.message);
      await serverReturns(error);
      if (turn === newest) again?.();
    }
  };
}

function markStale(elements, isStale) {
  for (const element of elements) {
    const mark = element.querySelector(":scope > .stale-mark");
    if (!isStale) mark?.remove();
    else if (!mark && element.hasChildNodes())
      element.prepend(html("span", { class: "stale-mark" }, "Out of date"));
  }
}
