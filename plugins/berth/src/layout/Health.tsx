import {
  StatusAborted,
  StatusError,
  StatusOK,
  StatusPending,
  StatusWarning,
} from '@backstage/core-components';
import type { HealthReport } from '@berth/health';
import { Prose } from './Prose';

const MARKS = {
  ok: StatusOK,
  waiting: StatusPending,
  warning: StatusWarning,
  broken: StatusError,
  idle: StatusAborted,
};

export interface HealthProps extends Omit<HealthReport, 'level'> {
  level: keyof typeof MARKS;
}

/** A mark with words beside it, so that colour never stands alone. */
export function Health({ level, text, detail }: HealthProps) {
  const Mark = MARKS[level];
  return (
    <>
      {/* Backstage hides a mark from screen readers, words included. */}
      <Mark aria-hidden={false} aria-label={undefined} data-health>
        {text}
      </Mark>
      {detail && <Prose>{detail}</Prose>}
    </>
  );
}
