import { findingIf, type Finding } from '../../core/Manifest';
import { containersOf, type WithContainers } from './containersOf';

/** The last word counts: `TOKEN_URL` and `PASSWORD_FILE` only say where one is. */
const NAME =
  /(password|passwd|passphrase|secret|token|credentials?|(api|access|private|secret|signing|encryption)[-_.]?key|(^|[-_.])(pass|pwd))$/i;
/** A switch, a path, or the value of another variable. */
const HARMLESS = /^(true|false|yes|no|on|off|\d|(\/[\w.-]+){2,}|\$\(\w+\))$/i;
const VALUES = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/,
  /:\/\/[^\s:/@]{0,200}:(?!\$\()[^\s/@]{1,200}@/,
  /[;?&\s](password|pwd)=(?!\$\()[^\s;&]/i,
  /^(gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk_live_|AKIA)[\w-]{16}/,
  /^eyJ[\w-]+\.eyJ/,
];

/** A guess, by the name of a variable or a key and by its value. */
export function looksLikeCredential(name = '', value = ''): boolean {
  return (
    (value !== '' && NAME.test(name) && !HARMLESS.test(value)) ||
    VALUES.some(pattern => pattern.test(value))
  );
}

export function plainCredentials(spec: WithContainers): Finding[] {
  return containersOf(spec).flatMap(([field, { env = [] }]) =>
    env.flatMap(({ name, value }, index) =>
      findingIf(
        looksLikeCredential(name, value),
        `${field}.env.${index}.value`,
        `${name} looks like a credential, and viewers of the namespace can read it; keep it in a Secret`,
      ),
    ),
  );
}
