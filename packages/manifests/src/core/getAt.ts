type Path = readonly (string | number)[];

/** What is at `path` in a value of any shape. */
export function getAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key)
        ? (value as Record<string, unknown>)[key]
        : undefined,
    root,
  );
}

/** The string at `path`, if that is what is there. */
export function textAt(root: unknown, path: Path): string | undefined {
  const value = getAt(root, path);
  return typeof value === 'string' ? value : undefined;
}
