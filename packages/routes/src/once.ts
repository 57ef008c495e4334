/** Works a value out when it is first asked for, and lets go of what that took. */
export function once<Result>(work: () => Result): () => Result {
  let pending: (() => Result) | undefined = work;
  let result: Result;
  return () => {
    if (pending !== undefined) result = pending();
    pending = undefined;
    return result;
  };
}
