// @ts-check
// What a player can do with a challenge, on the first tab and on an invitation's page alike.

import { askToWrite } from "../access.js";
import { listen } from "../bridge.js";
import { face } from "../faces.js";
import { launch } from "../launch.js";
import { share } from "../share.js";
import { Saved } from "../table/saved.js";
import { t } from "../texts.js";
import { button } from "./parts.js";

/** @import { Home } from "./home.js" */

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {number} edition Counts the changes to its terms.
 * @property {boolean} is_own
 * @property {boolean} is_personal It names the one who may accept it.
 * @property {boolean} needs_link It reaches no one until the reader sends its link.
 * @property {string} name
 * @property {string} about
 * @property {string | null} follows The match that it is a rematch of.
 * @property {string | null} group
 * @property {string | null} terms Null for the usual ones.
 */

/** `unsent` is the invitation last made here, until the client says that it has gone to a friend. */
const saved = new Saved(`invitation ${launch.user.id}`);
let inShareSheet = "";

listen("prepared_message_sent", () => {
  if (inShareSheet === saved.values.unsent) saved.set({ unsent: null });
});

/**
 * Open the share sheet with a new invitation, or with the last one if it never went and would do.
 * @param {{challenges: Challenge[], terms: string | null}} now
 * @param {string} key
 * @param {Home} home
 */
export async function inviteFriend({ challenges, terms }, key, home) {
  await askToWrite();
  const unsent = challenges.find((one) => one.id === saved.values.unsent && one.terms === terms);
  const invitation = unsent ?? (await home.post("matches", { opponent: "friend", key }));
  if (!invitation) return;
  saved.set({ unsent: invitation.id });
  await sendLink(invitation.id, home);
}

/**
 * @param {string} id
 * @param {Home} home
 */
async function sendLink(id, home) {
  const shared = await home.post(`invitations/${id}/share`);
  if (!shared) return;
  inShareSheet = id;
  share(shared);
}

/** @param {Challenge} challenge */
export function challengeFace({ is_own, is_personal, needs_link, name }) {
  if (!is_own || is_personal) return face(name.replace(/^@/, ""));
  const sign = face(needs_link ? "🔗" : "🃏");
  sign.dataset.hue = "computer";
  return sign;
}

/**
 * The main one comes first.
 * @param {Challenge} challenge
 * @param {Home} home
 * @param {(place: string) => void} goOn To the table.
 * @param {() => void} [afterRefusing]
 */
export function challengeButtons(challenge, home, goOn, afterRefusing) {
  const { id, edition } = challenge;
  const accept = async () =>
    (await home.post(`invitations/${id}/accept`, { edition })) && goOn(`match/${id}`);
  const cancel = async () => (await home.post(`invitations/${id}/cancel`)) && afterRefusing?.();
  const send = () => askToWrite().then(() => sendLink(id, home));
  if (challenge.is_own) {
    return [
      challenge.needs_link && button(t("Send the link"), send, { tone: "main", does: `send ${id}` }),
      button(t("Withdraw"), cancel, { tone: "danger", does: `withdraw ${id}` }),
    ];
  }
  return [
    button(t("Accept"), accept, { tone: "main", does: `accept ${id} ${edition}` }),
    // An invitation for anyone may be another friend's to accept, so it stays open.
    challenge.is_personal
      ? button(t("Turn down"), cancel, { does: `decline ${id}` })
      : button(t("Not now"), () => afterRefusing?.()),
  ];
}
