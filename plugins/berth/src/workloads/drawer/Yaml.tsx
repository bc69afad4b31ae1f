import type { KubeObject } from '@berth/health';
import { useMemo } from 'react';
import { stringify } from 'yaml';
import { useCodeStyles } from './useCodeStyles';

export function Yaml({ object }: { object: KubeObject }) {
  const text = useMemo(() => {
    const { apiVersion, kind, metadata, ...rest } = object;
    return stringify(
      {
        apiVersion,
        kind,
        metadata: { ...metadata, managedFields: undefined },
        ...rest,
      },
      // Kubernetes reads YAML 1.1, in which a bare `no` is not a string.
      { version: '1.1', lineWidth: 0 },
    );
  }, [object]);
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, also by keyboard.
    <pre className={useCodeStyles().code} tabIndex={0}>
      {text}
    </pre>
  );
}
