// What a miss teaches. Each module draws one kind of lesson.
import { bars } from "./bars.js";
import { circle } from "./circle.js";
import { faces } from "./faces.js";
import { heaps } from "./heaps.js";

const KINDS = { faces, bars, heaps, circle: ({ lit }, { cast }) => circle(cast, lit) };

export const lessonFor = (question) => KINDS[question.lesson.kind](question.lesson, question);
