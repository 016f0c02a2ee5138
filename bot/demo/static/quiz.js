// @ts-check
// A quiz: its options, and once the reader has answered, the results and the explanation.

import { button, element } from "./dom.js";

/**
 * @typedef {object} Quiz
 * @property {string} question
 * @property {string[]} options
 * @property {number[]} correct The places of the right options.
 * @property {string} explanation
 * @property {boolean} isAnonymous
 * @property {Record<string, number>} votes The place that each person chose.
 */

/**
 * @param {Quiz} quiz
 * @param {string} reader
 * @param {(place: number) => unknown} vote
 */
export function drawQuiz(quiz, reader, vote) {
  const hasAnswered = reader in quiz.votes;
  const options = quiz.options.map((text, place) =>
    hasAnswered ? drawResult(quiz, place, reader) : button({ click: () => vote(place) }, element("b"), element("span", {}, text)),
  );
  return element(
    "div",
    { class: "quiz" },
    element("b", {}, quiz.question),
    element("small", {}, quiz.isAnonymous ? "Анонимная викторина" : "Викторина"),
    ...options,
    hasAnswered && quiz.explanation && element("blockquote", {}, `💡 ${quiz.explanation}`),
    element("small", {}, `Ответов: ${Object.keys(quiz.votes).length}`),
  );
}

/**
 * @param {Quiz} quiz
 * @param {number} place
 * @param {string} reader
 */
function drawResult(quiz, place, reader) {
  const chosen = Object.values(quiz.votes);
  const share = chosen.filter((each) => each === place).length / chosen.length;
  const [verdict, mark] = quiz.correct.includes(place) ? ["right", " ✓"] : quiz.votes[reader] === place ? ["wrong", " ✗"] : ["", ""];
  return button(
    { class: verdict, disabled: "" },
    element("b", {}, `${Math.round(share * 100)}%`),
    element("span", {}, quiz.options[place] + mark),
    element("progress", { value: share }),
  );
}
