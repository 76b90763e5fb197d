// What this browser remembers of guided games.

/** By each game's id, how many steps were passed by a tap. It outlives the tab, as an unfinished game does. */
const guidedGames = () => JSON.parse(localStorage.getItem("guided")) ?? {};

export const stepsPassed = ({ id }) => guidedGames()[id];

export const isGuided = (game) => Boolean(game) && stepsPassed(game) !== undefined;

/** With `passed` undefined, the game is guided no more. */
export const setStepsPassed = ({ id }, passed) =>
  localStorage.setItem("guided", JSON.stringify({ ...guidedGames(), [id]: passed }));

/** The set-up of a guided game that was chosen in the trainer and has not started yet, or null. */
export const plannedSetup = () => JSON.parse(sessionStorage.getItem("learning"));

export const planSetup = (setup) => sessionStorage.setItem("learning", JSON.stringify(setup));
