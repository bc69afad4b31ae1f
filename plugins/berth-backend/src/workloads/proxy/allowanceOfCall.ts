import type { Request } from 'express';
import { dryRunsInQuery } from '../../platform/http/dryRuns';
import type { Allowance } from '../../platform/http/UserLimits';
import type { ApiCall } from './describeCall';

const TERMINALS = ['exec', 'attach', 'portforward'];
/** A POST to these only asks a question. */
const REVIEWS = ['authorization.k8s.io', 'authentication.k8s.io'];

/** What a call through the proxy counts as, beside being one. */
export function allowanceOfCall(
  { method, group = '', subresource = '' }: ApiCall,
  request: Request,
): Allowance | undefined {
  if (TERMINALS.includes(subresource)) return 'terminals';
  if (subresource === 'log') return 'logs';
  if (method === 'GET' || method === 'HEAD' || REVIEWS.includes(group))
    return undefined;
  return dryRunsInQuery(request).length > 0 ? 'previews' : 'writesPerMinute';
}
