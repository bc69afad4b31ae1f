import { rsort, satisfies, valid, validRange } from 'semver';

/** Anything but one whole version, such as `~1.2` or `>=1.0.0, <2.0.0`. */
export function isRange(version: string): boolean {
  return !valid(version) && validRange(version.replaceAll(',', ' ')) !== null;
}

/** As in Helm, a version that is spelt like the range wins, and a pre-release counts only if the range names one. */
export function newestIn(
  range: string,
  versions: string[],
): string | undefined {
  if (versions.includes(range)) return range;
  const includePrerelease = /\d-\w/.test(range);
  return newestFirst(versions).find(version =>
    satisfies(version, range.replaceAll(',', ' '), { includePrerelease }),
  );
}

export function newestFirst(versions: string[]): string[] {
  return rsort(versions.filter(version => valid(version)));
}

export function withoutV(version: string): string {
  return version.replace(/^v/, '');
}
