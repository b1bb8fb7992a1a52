// This tab's session on the server. Its key is kept here alone, and goes when the tab does.
// The lessons are kept here too, so that a new session can be taught all that the last one knew.
import { ask } from "./api.js";

const MOST_AT_ONCE = 10_000;
const MOST_KEPT = 75_000;

let lessons = []; // Each is a sentence's `text`, and `language` and `previous` as /learn takes them.
let ready; // Gives the key, once every lesson so far has been taught.
let key;

async function send(session, batch) {
  const parts = [];
  for (const lesson of batch) {
    const last = parts.at(-1);
    const text = `${last?.text}\n\n${lesson.text}`;
    const isPlain = !lesson.replaces && last?.language === lesson.language;
    if (isPlain && text.length <= MOST_AT_ONCE) last.text = text;
    else parts.push({ ...lesson });
  }
  for (const part of parts)
    await ask("learn", { ...part, session }).catch((error) => {
      if (error.status !== 422) throw error; // The server may have lost that lesson's model.
    });
  return session;
}

/** If a step fails, the next question opens a new session. */
function follow(steps) {
  ready = steps;
  steps.catch(() => ready === steps && close());
  return steps;
}

function open() {
  const known = [...lessons];
  return follow(ask("sessions", {}).then(({ session }) => send((key = session), known)));
}

function close() {
  // If the server cannot be reached, the session expires by itself.
  if (key) fetch(`sessions/${key}`, { method: "DELETE", keepalive: true }).catch(() => {});
  ready = key = undefined;
}

/** Asks within the session, and opens another if that one has expired. */
export async function askInSession(path, request) {
  const used = ready ?? open();
  try {
    return await ask(path, { ...request, session: await used });
  } catch (error) {
    if (error.status !== 404) throw error;
    if (ready === used) close();
    return ask(path, { ...request, session: await (ready ?? open()) });
  }
}

/** A lesson's `replaces` is an earlier form of its sentence, which is forgotten. */
export function teach(news) {
  const fitted = (text = "") => text.slice(-MOST_AT_ONCE).toWellFormed();
  const batch = news.map((one) => ({
    ...one,
    text: fitted(one.text),
    replaces: fitted(one.replaces),
  }));
  for (const { replaces, ...lesson } of batch) {
    const old = replaces ? lessons.findLastIndex(({ text }) => text === replaces) : -1;
    if (old >= 0) lessons.splice(old, 1);
    lessons.push(lesson);
  }
  let room = MOST_KEPT;
  lessons = lessons.slice(lessons.findLastIndex(({ text }) => (room -= text.length + 1) < 0) + 1);
  const kept = batch.slice(-lessons.length);
  if (ready && news.length) follow(ready.then((session) => send(session, kept)));
}

export const taught = () => [...lessons];

/** Forgets the session. The next one starts from these lessons. */
export function restartSession(known = []) {
  close();
  lessons = [...known];
}

addEventListener("pagehide", close);
