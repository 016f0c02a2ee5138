// What this device remembers: the suits' colours, whether a knock has been explained, and for each match the order of the hand and the reveals seen.

const KEY = "gin-rummy tables";
const KEPT = 40;

export class Saved {
  #name;

  constructor(name) {
    this.#name = name;
    this.values = new Map(load()).get(name) ?? {};
    this.set({}); // what is in use stays among the latest
  }

  set(changes) {
    this.values = { ...this.values, ...changes };
    const others = load().filter(([name]) => name !== this.#name);
    try {
      localStorage.setItem(KEY, JSON.stringify([[this.#name, this.values], ...others].slice(0, KEPT)));
    } catch {
      // A browser may deny a framed page its storage. The values then last until a reload.
    }
  }
}

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}
