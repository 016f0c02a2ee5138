// Pauses between the steps of an animation. With reduced motion nothing glides, but steps still come one by one.

export class Pauses {
  #timers = new Set();

  /** Once cancelled it never resolves, which drops the rest of the sequence. */
  wait(ms) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(this.#timers.delete(timer)), ms);
      this.#timers.add(timer);
    });
  }

  cancel() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
  }
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
