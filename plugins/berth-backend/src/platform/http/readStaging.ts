import { InputError } from '@backstage/errors';
import type { Route } from '@berth/plugin-berth-common';
import type { Request } from 'express';
import { Staging } from '../editing/Staging';
import { isDryRun } from './dryRuns';

const ANY_SPELLING = /^pull[-_]?request/i;

/** Whoever asks for a pull request, however they spell it, does not mean to write to the cluster. */
export function readStaging(
  { method, proposable }: Route,
  request: Request,
): Staging | undefined {
  const asked = [
    ...new URLSearchParams(/\?(.*)/.exec(request.originalUrl)?.[1]),
  ]
    .filter(([name]) => ANY_SPELLING.test(name.trim()))
    .map(pair => pair.join('='))
    .join('&');
  if (method === 'get' || ['', 'pullRequest=false'].includes(asked))
    return undefined;
  if (!proposable)
    throw new InputError(
      'This route takes no pullRequest; nothing was changed',
    );
  const [isPlain, joining] =
    /^pullRequest=(?:true|([0-9a-f-]{36}))$/.exec(asked) ?? [];
  if (!isPlain || isDryRun(request))
    throw new InputError(
      'pullRequest must be true, false or the id of an open one, once, and not in a dry run; nothing was changed',
    );
  return new Staging(joining);
}
