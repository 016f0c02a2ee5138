// @ts-check
// The table's sounds. They are made here from oscillators, so there is nothing to load.

import { isVisible } from "../bridge.js";
import { prefs } from "./prefs.js";

/** @typedef {{pitches: number[], every: number, lasts: number, volume: number, bend?: number}} Tune In Hz and seconds. */

/** @satisfies {Record<string, Tune>} */
const TUNES = {
  card: { pitches: [520], every: 0, lasts: 0.06, volume: 0.22, bend: 0.25 },
  turn: { pitches: [659, 880], every: 0.09, lasts: 0.22, volume: 0.12 },
  won: { pitches: [523, 659, 784, 1047], every: 0.09, lasts: 0.35, volume: 0.13 },
  ended: { pitches: [440, 392, 330], every: 0.12, lasts: 0.3, volume: 0.12 },
};
const ATTACK = 0.004;
const SILENCE = 0.0001;

/** @type {AudioContext | undefined} */
let audio;

/** Get ready ahead of the first sound, since that takes a while. A phone may allow it only during a tap. */
export function wakeSounds() {
  if (prefs.soundless || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** An open line to the speaker drains the battery. */
export function restSounds() {
  audio?.suspend().catch(() => {});
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // What a sleeping context is given, it plays when it wakes, long after the event.
  if (prefs.soundless || !isVisible() || audio?.state !== "running") return;
  const { pitches, every, lasts, volume, bend = 1 } = /** @type {Tune} */ (TUNES[name]);
  // One voice goes from note to note.
  const [voice, loudness] = [audio.createOscillator(), audio.createGain()];
  const start = audio.currentTime;
  pitches.forEach((pitch, place) => {
    const at = start + place * every;
    const isLast = place === pitches.length - 1;
    const end = at + (isLast ? lasts : every);
    voice.frequency.setValueAtTime(pitch, at).exponentialRampToValueAtTime(pitch * bend, end);
    loudness.gain
      .setValueAtTime(SILENCE, at)
      .linearRampToValueAtTime(volume, at + ATTACK)
      .exponentialRampToValueAtTime(isLast ? SILENCE : volume / 12, end);
  });
  voice.type = "triangle";
  voice.connect(loudness).connect(audio.destination);
  voice.start(start);
  voice.stop(start + (pitches.length - 1) * every + lasts);
}
