// This tab's session on the server. Its key is kept here alone, and goes when the tab does.
import { ask } from "./api.js";

let opening;
let key;

function open() {
  opening ??= ask("sessions", {}).then(
    ({ session }) => (key = session),
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

/** Asks within the session, and opens another if that one has expired. */
export async function askInSession(path, request) {
  const used = open();
  try {
    return await ask(path, { ...request, session: await used });
  } catch (error) {
    if (error.status !== 404) throw error;
    if (opening === used) opening = undefined;
    return ask(path, { ...request, session: await open() });
  }
}

export function forgetSession() {
  // If the server cannot be reached, the session expires by itself.
  if (key) fetch(`sessions/${key}`, { method: "DELETE", keepalive: true }).catch(() => {});
  opening = key = undefined;
}

addEventListener("pagehide", forgetSession);
