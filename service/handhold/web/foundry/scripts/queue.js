// Jobs that must not overlap.

/** Gives a function that runs each job once those before it have settled. */
export function newQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(job: () => Promise<T>) => Promise<T>} */
  return (job) => {
    const done = last.then(job);
    last = done.catch(() => {});
    return done;
  };
}
