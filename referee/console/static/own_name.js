// What a phone keeps of who it is: the key by which the referee knows it, and whether it only watches.
// A browser that blocks cookies refuses its storage too. The tab's history then keeps both through
// a reload, and unlike the address it is not passed on with a link.

const KEY = "phone";

/** @typedef {{ key: string, watches: boolean }} Phone */

/** @returns {Phone | null} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

function newKey() {
  const numbers = [...crypto.getRandomValues(new Uint32Array(4))];
  return numbers.map((number) => number.toString(36)).join("-");
}

/** @type {Phone} */
export const phone = stored() ?? history.state?.phone ?? { key: newKey(), watches: false };

function store() {
  history.replaceState({ phone }, "");
  try {
    localStorage.setItem(KEY, JSON.stringify(phone));
  } catch {
    // The history has it.
  }
}

/** @param {boolean} watches */
export function setWatching(watches) {
  phone.watches = watches;
  store();
}

store();
