import { useEffect, useState } from "preact/hooks";
import { formatError } from "./format";

export type RequestState<Value> = { value?: Value; error?: string };

/** Calls `load` whenever `dependencies` change. The previous value stays until the next one arrives. */
export function useRequest<Value>(load: () => Promise<Value>, dependencies: unknown[]): RequestState<Value> {
  const [state, setState] = useState<RequestState<Value>>({});
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ value }),
      (error: unknown) => isCurrent && setState({ error: formatError(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, dependencies);
  return state;
}
