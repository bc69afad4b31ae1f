import type { ReactNode } from 'react';
import { Progress } from '@backstage/core-components';
import { isRefusal, type Loaded } from '../api/useQuery';
import { Caution, Failure, Notice } from './Notice';

/** Draws the loading, error and no-permission states, and otherwise `children`. */
export function WhenLoaded<T>({
  loaded: { value, error, reload },
  children,
}: {
  loaded: Loaded<T>;
  children: (value: T) => ReactNode;
}) {
  if (value !== undefined) {
    return (
      <>
        <Caution title="This may be out of date" reason={error} />
        {children(value)}
      </>
    );
  }
  if (!error) return <Progress />;
  return isRefusal(error) ? (
    <Notice
      severity="info"
      title="You may not see this"
      action={['Try again', reload]}
    >
      {error.message}
    </Notice>
  ) : (
    <Failure title="This could not be loaded" reason={error} />
  );
}
