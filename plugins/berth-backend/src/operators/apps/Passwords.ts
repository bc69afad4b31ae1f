import type { KubeObject } from '@berth/kube';
import {
  PASSWORD_MASK,
  passwordPaths,
  replacePasswords,
  standInFor,
  type Finding,
} from '@berth/manifests';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import type { Offer } from './offers';

/** A shorter one would be found in any word. */
const MIN_SOUGHT = 4;
/** Fields from which a page picks its icons. They never quote anything. */
const FIXED_WORDS = ['severity', 'result', 'level'];

/** The values of one instance that its operator calls passwords. No reply holds them. */
export class Passwords {
  readonly paths: string[];
  /** The spec, with a stand-in for each. */
  readonly spec: unknown;
  readonly status: unknown;
  private readonly byStandIn = new Map<string, string>();
  private readonly all: string[] = [];

  constructor(
    instance: Pick<KubeObject, 'spec' | 'status'>,
    offer?: Pick<Offer, 'specDescriptors' | 'statusDescriptors'>,
  ) {
    this.paths = passwordPaths(offer?.specDescriptors ?? []);
    this.spec = replacePasswords(instance.spec, this.paths, password => {
      const standIn = standInFor(this.all.push(password));
      this.byStandIn.set(standIn, password);
      return standIn;
    });
    const status = replacePasswords(
      instance.status,
      passwordPaths(offer?.statusDescriptors ?? []),
      password => {
        this.all.push(password);
        return PASSWORD_MASK;
      },
    );
    // One may be a part of another.
    this.all.sort((a, b) => b.length - a.length);
    this.status = this.scrub(status);
  }

  get exist(): boolean {
    return this.all.length > 0;
  }

  /** Takes them out of what an operator or the API server wrote, both of which quote values. */
  scrub<T>(value: T): T {
    if (!this.exist || value === undefined) return value;
    return JSON.parse(JSON.stringify(value), (key, member) =>
      typeof member === 'string' && !FIXED_WORDS.includes(key)
        ? this.scrubText(member)
        : member,
    );
  }

  /** A posted spec, with the password that each stand-in is for. */
  restoreIn(spec: unknown): unknown {
    const findings: Finding[] = [];
    const restored = replacePasswords(spec, this.paths, (text, field) => {
      if (text.includes(PASSWORD_MASK) && !this.byStandIn.has(text))
        findings.push({
          field: `spec${field}`,
          message:
            'holds the mask of a hidden password; clear the field, and type the whole password',
        });
      return this.byStandIn.get(text) ?? text;
    });
    refuseIfAny(findings);
    return restored;
  }

  private scrubText(text: string): string {
    return this.all.reduce((rest, password) => {
      const unquoted = rest.replaceAll(JSON.stringify(password), '"***"');
      return password.length < MIN_SOUGHT
        ? unquoted
        : unquoted.replaceAll(password, '***');
    }, text);
  }
}
