/** Prints a figure beside its target. A miss is printed as one, and fails the command. */
export function report(
  name: string,
  value: number,
  target: { atLeast: number } | { atMost: number },
): void {
  const [met, bound] =
    'atLeast' in target
      ? [value >= target.atLeast, `at least ${target.atLeast}`]
      : [value <= target.atMost, `at most ${target.atMost}`];
  console.log(
    `${met ? 'met ' : 'MISS'}  ${name}: ${Number(value.toPrecision(3))} (${bound})`,
  );
  if (!met) process.exitCode = 1;
}
