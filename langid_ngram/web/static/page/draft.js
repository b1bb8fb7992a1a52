// The draft outlives a reload, or a visit to the API page, in the tab's own storage.
const NAME = "langid-ngram draft 1";

export function storedDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME)) ?? undefined;
  } catch {
    return undefined; // The browser may forbid storage.
  }
}

export function storeDraft(draft) {
  try {
    sessionStorage.setItem(NAME, JSON.stringify(draft));
  } catch {
    // Forbidden or full: the draft lasts as long as the page.
  }
}
