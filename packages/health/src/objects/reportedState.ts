import type { HealthReport } from './HealthReport';

const GOOD_CONDITION =
  /^(Ready|Available|Healthy|Running|Succeeded|Successful)$/;
const BAD_CONDITION = /^(Failed|Failure|Error|Degraded|NotReady|Stalled)$/;
const GOOD_PHASE =
  /^(ready|running|available|healthy|active|succeeded|completed?|deployed|bound|ok|green)$/i;
const BAD_PHASE = /fail|error|degraded|unhealthy|invalid|^red$/i;
const PASSING_PHASE =
  /pending|wait|start|creat|provision|init|install|deploy|progress|reconcil|updat|upgrad|scal/i;

/** Values from where a kind is known to keep them, beside the usual fields. */
export type StatusHints = Partial<
  Record<'phases' | 'reasons' | 'conditions', unknown[]>
>;

export interface ReportedState {
  report: HealthReport;
  /** It is on its way to being ready, so it should not stay as it is. */
  isPassing?: boolean;
  /** Its controller has not seen the last change, so the status is about an earlier spec. */
  isBehind?: boolean;
  /** When the condition behind it last changed. */
  since?: string;
}

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

const firstText = (...values: unknown[]) =>
  values.find(
    (value): value is string => typeof value === 'string' && value !== '',
  );

/**
 * What a custom resource's status says. They share no contract, so this goes by the
 * usual conditions and phases. `undefined` if it has none of those.
 */
export function reportedState(
  { metadata, status }: { metadata: { generation?: number }; status?: unknown },
  hints: StatusHints = {},
): ReportedState | undefined {
  const at = (key: string) => fieldsOf(status)[key];
  const phase = firstText(
    ...(hints.phases ?? []),
    at('phase'),
    at('state'),
    at('status'),
  );
  const reason = firstText(
    ...(hints.reasons ?? []),
    at('message'),
    at('reason'),
  );
  const conditions = [at('conditions'), ...(hints.conditions ?? [])]
    .flatMap((list): unknown[] => (Array.isArray(list) ? list : []))
    .map(fieldsOf)
    .filter(({ type }) => firstText(type));
  const bad = conditions.find(
    each => BAD_CONDITION.test(`${each.type}`) && each.status === 'True',
  );
  const ready = conditions.find(each => GOOD_CONDITION.test(`${each.type}`));
  const said = (
    level: HealthReport['level'],
    text: string,
    detail?: string,
  ) => ({
    report: { level, text, detail },
  });

  const observed = ready?.observedGeneration ?? at('observedGeneration');
  if (typeof observed === 'number' && observed < (metadata.generation ?? 0))
    return {
      ...said(
        'waiting',
        'Updating',
        'Its controller has not seen the last change',
      ),
      isBehind: true,
    };
  if (bad) return said('broken', `${bad.type}`, firstText(bad.message, reason));
  if (phase && BAD_PHASE.test(phase))
    return said('broken', phase, firstText(reason, ready?.message));
  if (ready?.status === 'True') return said('ok', phase ?? `${ready.type}`);
  if (ready) {
    return {
      ...said(
        ready.status === 'False' ? 'warning' : 'waiting',
        phase ?? `Not ${`${ready.type}`.toLowerCase()}`,
        firstText(ready.message, reason),
      ),
      isPassing: true,
      since: firstText(ready.lastTransitionTime),
    };
  }
  if (!phase) return undefined;
  return GOOD_PHASE.test(phase)
    ? said('ok', phase, reason)
    : {
        ...said('waiting', phase, reason),
        isPassing: PASSING_PHASE.test(phase),
      };
}
