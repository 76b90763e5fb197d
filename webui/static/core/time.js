// Waiting, and times of day as they are written in the page's language.
import { locale } from "./i18n.js";

const formatter = (options) => {
  const format = new Intl.DateTimeFormat(locale, options);
  return (time) => format.format(new Date(time));
};

export const formatDay = formatter({ day: "numeric", month: "short" });
export const formatDateAndTime = formatter({ dateStyle: "medium", timeStyle: "short" });
export const formatMinute = formatter({ timeStyle: "short" });
export const formatSecond = formatter({ timeStyle: "medium" });

/** Returns seconds as in "1:05", or with a `decimals` of 1 as in "1:05.3". */
export function formatDuration(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${rounded % 60 < 10 ? "0" : ""}${(rounded % 60).toFixed(decimals)}`;
}

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
