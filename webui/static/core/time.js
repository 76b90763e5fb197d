// Waiting, and times of day as the device's owner writes them.
const formatter = (options) => {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (time) => format.format(new Date(time));
};

export const formatDay = formatter({ day: "numeric", month: "short" });
export const formatDateAndTime = formatter({ dateStyle: "medium", timeStyle: "short" });
export const formatMinute = formatter({ timeStyle: "short" });
export const formatSecond = formatter({ timeStyle: "medium" });

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
