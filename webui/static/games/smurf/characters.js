// The symbol that stands for each character.
export const SYMBOLS = { smurf: "star", smurfette: "flower", "papa smurf": "heart", gargamel: "bolt" };
