/** A driver does one thing at a time, so each call waits for those before it. */
export function oneAtATime<Work, Result>(run: (work: Work) => Promise<Result>): (work: Work) => Promise<Result> {
  let previous: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = previous.then(() => run(work));
    previous = result.catch(() => undefined);
    return result;
  };
}
