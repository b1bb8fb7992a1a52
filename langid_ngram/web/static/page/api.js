import { byId } from "../draw/dom.js";

/** The server's answer: to a GET, or to a POST of `request`. An error is thrown. */
export async function ask(path, request) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, request && { ...post, body: JSON.stringify(request) }).catch(
    () => {
      throw new Error("The server does not answer. Is `langid-ngram serve` still running?");
    },
  );
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.detail), { status: response.status });
  return answer;
}

export function showProblem(message) {
  byId("problem").textContent = message.replace(
    /^[a-z]+ /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
  byId("problem").hidden = !message;
}

/** Gives a function that shows the answer it is promised, unless it has been promised a newer. */
export function newestOnly(show) {
  let newest;
  return async (promise) => {
    const turn = (newest = {});
    try {
      const answer = await promise;
      if (turn !== newest) return;
      showProblem("");
      show(answer);
    } catch (error) {
      if (turn === newest) showProblem(error.message);
    }
  };
}
