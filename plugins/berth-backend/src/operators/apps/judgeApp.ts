import {
  explainRefusal,
  formatDuration,
  msSince,
  partsOf,
  verdictOn,
  type Facts,
  type Finding,
  type ReportedState,
  type Verdict,
} from '@berth/health';
import type { Live } from '@berth/kube';
import type { OperatorProblem } from '@berth/plugin-berth-common';
import type { Judgement } from '../../platform/clusters/contributions';
import { hasNoStatus, isOverdue, reportOf } from './appState';
import type { Offer } from './offers';
import { Passwords } from './Passwords';

/** A Deployment's default deadline. */
const STALLED_AFTER_MS = 600_000;
/** How the API server words a refusal, which an operator passes on. */
const REFUSAL =
  / is forbidden: (exceeded quota|failed quota|violates PodSecurity)/;

/** `trouble` is its operator's, which leaves any status out of date. */
export function judgeApp(
  live: Live,
  offer: Offer,
  trouble: OperatorProblem | undefined,
  facts: Facts,
): Judgement {
  const passwords = new Passwords(live, offer);
  const app = { ...live, status: passwords.status };
  const reported = reportOf(app, offer.statusDescriptors);
  const { title, version } = offer.summary.operator ?? {};
  const parts = partsOf(
    [facts.inventory.get(app.metadata.uid)!],
    facts.inventory,
  );
  const pods = verdictOn(parts, [], facts)?.state;
  const isUnanswered = Boolean(hasNoStatus(app) || reported?.isBehind);
  const isOnItsWay =
    reported?.isBehind ||
    (reported?.isPassing && pods !== 'suspended') ||
    (hasNoStatus(app) && !isOverdue(app, facts.now));
  const said = reported?.report.text ?? 'Waiting for the operator';
  const progress = app.metadata.deletionTimestamp
    ? 'Being deleted'
    : isOnItsWay && said;

  const stillMs = Math.min(
    ...[
      reported?.since,
      ...[...parts].map(({ object }) => object.metadata.creationTimestamp),
    ]
      .filter(Boolean)
      .map(time => msSince(time, facts.now)),
  );
  // An event may be from before a fault was mended, so pods that are starting overrule it.
  const warning =
    pods === 'progressing'
      ? undefined
      : facts.events
          .get(app.metadata.uid)
          ?.find(({ type }) => type === 'Warning');
  const needsCause = reported?.report.level !== 'ok' && pods !== 'suspended';
  const words = needsCause
    ? [reported?.report.detail, passwords.scrub(warning?.message)]
    : [];
  return {
    findings: trouble && [
      {
        level: isUnanswered || reported?.isPassing ? 'broken' : 'warning',
        title: trouble.title,
        cause: `${trouble.cause} Until that is mended, nothing acts on ${app.metadata.name}.`,
        nextStep: trouble.remedy,
      },
    ],
    lastResort: operatorsWord(
      app,
      reported,
      words.filter(word => word !== undefined),
      isOnItsWay && reported?.isPassing ? stillMs : 0,
    ),
    verdict: progress ? { state: 'progressing', summary: progress } : undefined,
    withoutPods: withoutPods(reported, trouble),
    version: title && [title, version].join(' ').trim(),
  };
}

/** Only an operator that runs can vouch for an app. */
function withoutPods(
  reported: ReportedState | undefined,
  trouble: OperatorProblem | undefined,
): Verdict {
  if (trouble) return { state: 'unknown', summary: trouble.title };
  if (!reported)
    return {
      state: 'unknown',
      summary: 'It has no pods, and does not say whether it is ready',
    };
  const { level, text } = reported.report;
  return {
    state: level === 'ok' ? 'healthy' : 'unknown',
    summary: `Its operator reports ${text}`,
  };
}

function operatorsWord(
  { kind, metadata: { name } }: Live,
  reported: ReportedState | undefined,
  words: string[],
  waitingMs: number,
): Finding | undefined {
  const refusal = words.find(word => REFUSAL.test(word));
  if (refusal) return explainRefusal(refusal);
  const hasFailed = reported?.report.level === 'broken';
  if (!reported || !(hasFailed || waitingMs > STALLED_AFTER_MS))
    return undefined;
  const { text } = reported.report;
  return {
    level: 'broken',
    title: hasFailed
      ? 'Its operator reports a fault'
      : 'It is not becoming ready',
    cause: hasFailed
      ? `${kind} ${name} is ${text}${words[0] ? `: ${words[0]}` : '.'}`
      : `${kind} ${name} has been ${text} for ${formatDuration(waitingMs)}${words[0] ? `: ${words[0]}` : '.'}`,
    nextStep:
      "Read its status and events, and its operator's log. Then correct its spec, or retry.",
    evidence: words[1],
  };
}
