import type { ComponentProps } from 'react';
import { getAt, isUnset, type Path } from '../model/values';
import { Fold } from './Fold';
import { findingsUnder, useForm } from './FormContext';

/** A fold around the fields at `paths`, which opens when they have findings. */
export function FieldFold({
  paths,
  ...props
}: Omit<ComponentProps<typeof Fold>, 'note' | 'reveal'> & { paths: Path[] }) {
  const { findings, resource, attempts } = useForm();
  const faults = paths.flatMap(path => findingsUnder(findings, path)).length;
  const isSet = paths.some(path => !isUnset(getAt(resource, path)));
  return (
    <Fold
      {...props}
      note={(faults > 0 && `${faults} to correct`) || (isSet ? 'Set' : '')}
      reveal={faults > 0 ? attempts + 1 : 0}
    />
  );
}
