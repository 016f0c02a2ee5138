// @ts-check
// The screens that follow a round. They are loaded when the first of them is needed.

export { Result } from "./result.js";
export { Reveal } from "./reveal.js";
export { Review } from "./review.js";
