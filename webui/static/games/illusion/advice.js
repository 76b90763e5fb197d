// What would make a card's measurement surer, in words that follow "This card".
import { byId } from "../../core/dom.js";

export const adviceFor = (doubt) => JSON.parse(byId("row").dataset.advice)[doubt];
