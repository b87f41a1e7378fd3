// Which player a phone belongs to. A browser that blocks cookies refuses its storage too, and then
// the name lasts until the page is loaded again.

const KEY = "player";

/** Empty for somebody who only watches, and null until it is chosen. */
export function storedName() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string | null} name */
export function storeName(name) {
  try {
    if (name === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, name);
  } catch {
    // The page still has it.
  }
}
