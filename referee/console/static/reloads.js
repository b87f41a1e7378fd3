// A rule that is half made outlasts a reload of its tab, unless the browser refuses its storage.

/** @type {Record<string, unknown>} These would be wrong in a page that has started afresh. */
const AFTER_A_RELOAD = { open: null, isBusy: false };

/**
 * Returns what was kept before this page was loaded, if anything.
 * @param {string} key
 * @param {() => unknown} current Gives what is to be kept.
 */
export function keptOverAReload(key, current) {
  /** @type {(name: string, value: unknown) => unknown} */
  const kept = (name, value) =>
    Object.hasOwn(AFTER_A_RELOAD, name) ? AFTER_A_RELOAD[name] : value;
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(key, JSON.stringify(current(), kept));
    } catch {
      // Only this one rule is lost.
    }
  });
  try {
    const text = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
