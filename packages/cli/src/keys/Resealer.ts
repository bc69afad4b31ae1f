import type { KeyObject } from 'node:crypto';
import { readYaml } from '@berth/manifests';
import { blockSizeOf, fingerprintOf, unseal } from '@berth/sealing';
import type { InputFile } from '../input/readFiles';
import { problemIn } from '../input/readSources';
import type { Problem } from '../Problem';
import type { Replacement } from './replaceInPlace';
import { sealedTextsIn, type SealedText } from './sealedTextsIn';
import { sealWithinLimit } from './sealWithinLimit';

/** Finds the new text of each secret, and gathers what does not open. */
export class Resealer {
  readonly problems: Problem[] = [];
  readonly target: string;
  /** How many secrets have the new key already. */
  current = 0;
  /** Equal texts stay equal, since a Paas's size limit counts them once. */
  private readonly made = new Map<string, string>();

  constructor(
    private readonly privateKeys: KeyObject[],
    private readonly publicKey: KeyObject,
    private readonly paases: string[],
  ) {
    this.target = fingerprintOf(publicKey);
  }

  changesIn({ name, bytes }: InputFile): Replacement[] {
    let texts: SealedText[] = [];
    try {
      texts = readYaml(bytes, name, 'kubernetes').flatMap(document => [
        ...sealedTextsIn(document),
      ]);
    } catch (error) {
      this.problems.push(problemIn(name, error));
    }
    return texts.flatMap(text => this.changeOf(name, text) ?? []);
  }

  private changeOf(file: string, text: SealedText): Replacement | undefined {
    const { value, span, line, resource, field, isSecret } = text;
    const paases = [...new Set([...text.paases, ...this.paases])];
    for (const paas of paases) {
      const { key, bytes } = unseal(this.privateKeys, paas, value) ?? {};
      if (!key || !bytes) continue;
      if (fingerprintOf(key) === this.target) {
        this.current++;
        return undefined;
      }
      const id = value.replace(/\s/g, '');
      const base64 =
        this.made.get(id) ??
        sealWithinLimit(`${file}:${line}`, this.publicKey, paas, bytes);
      this.made.set(id, base64);
      return { value, span, base64 };
    }
    const { length } = Buffer.from(value, 'base64');
    if (
      isSecret ||
      this.privateKeys.some(key => length % blockSizeOf(key) === 0)
    )
      this.problems.push({
        severity: isSecret ? 'error' : 'warning',
        file,
        line,
        resource,
        field,
        message:
          paases.length === 0
            ? 'nothing says which Paas it is sealed for; name that with --paas'
            : `no --private-key opens it for the Paas ${paases.join(' or ')}; add the key that sealed it, which may be the new one, or name its Paas with --paas`,
      });
    return undefined;
  }
}
