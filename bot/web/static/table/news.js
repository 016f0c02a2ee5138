// @ts-check
// What a table mustn't hide: another match that needs the player, and, behind a reveal, a review or a sheet, this one.

import { CallButton } from "../calls.js";
import { t } from "../texts.js";

/** @import { Way } from "../calls.js" */
/** @import { Turn } from "../countdown.js" */
/**
 * @typedef {object} Needs
 * @property {object | null} end
 * @property {{state: string} | null} rematch
 * @property {{is_mine: boolean} | null} truce
 * @property {boolean} can_claim
 * @property {string[]} legal_moves
 */

export class News {
  #own = new CallButton("own");
  #other = new CallButton("other");
  #announce;

  /** @param {(words: string) => void} announce */
  constructor(announce) {
    this.#announce = announce;
  }

  /**
   * @param {HTMLElement} place The header's line, or the room above an open sheet.
   * @param {Way | null} own
   * @param {Way | null} other
   */
  show(place, own, other) {
    if (this.#own.root.parentNode !== place) place.prepend(this.#own.root, this.#other.root);
    if (this.#own.show(own) && own) this.#announce(own.words);
    if (this.#other.show(other) && other) this.#announce(other.words);
  }
}

/**
 * The way back to a match's own table, if something waits there.
 * @param {Needs & Turn} state
 * @param {boolean} isEndKnown Whether the player has been shown that the match is over.
 * @param {() => void} go
 * @returns {Way | null}
 */
export function wayBack({ end, rematch, truce, can_claim, legal_moves, deadline, clock }, isEndKnown, go) {
  const words = [
    end && !isEndKnown && t("The match is over"),
    rematch?.state === "invited" && t("A rematch is offered"),
    truce && !truce.is_mine && t("Calling off is proposed"),
    can_claim && t("The win can be claimed"),
    legal_moves.length > 0 && t("Your turn"),
  ].find(Boolean);
  return words ? { to: "table", words, deadline: legal_moves.length ? deadline : null, clock, go } : null;
}
