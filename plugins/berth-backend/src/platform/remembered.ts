/** The entry of a Map, a WeakMap or a cache, which is made if there is none. */
export function remembered<Key, Value>(
  entries: {
    get(key: Key): Value | undefined;
    set(key: Key, value: NoInfer<Value>): unknown;
  },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = entries.get(key);
  if (value === undefined) {
    value = make();
    entries.set(key, value);
  }
  return value;
}

/** Like `remembered`, for an answer that takes time. A failure is not kept. */
export function shared<Key, Value>(
  answers: {
    get(key: Key): Promise<Value> | undefined;
    set(key: Key, answer: Promise<NoInfer<Value>>): unknown;
    delete(key: Key): unknown;
  },
  key: Key,
  ask: () => Promise<Value>,
): Promise<Value> {
  return remembered(answers, key, () => {
    const answer = ask();
    answer.catch(() => answers.delete(key));
    return answer;
  });
}
